import { doc, JUNE, MAY, purchases, register, sales } from '../records.ts';
import type { RuleCases } from '../rule-cases.ts';

const book = (side, period: string, documents, more = {}) => ({
  ...register(side, period, documents, more),
  kind: 'own-book',
});
const [first, second] = [doc(19_000, { folio: 71 }), doc(38_000, { folio: 72 })];

export const cases: RuleCases = {
  clear: {
    'a paper type for the electronic one': { parts: [sales(MAY, first), book('sales', MAY, [{ ...first, type: 30 }])] },
    'booked a month later': {
      parts: [purchases(MAY, first, second), book('purchases', MAY, [first]), book('purchases', JUNE, [second])],
    },
    'boletas, which the register only sums': {
      parts: [sales(MAY, first), book('sales', MAY, [first, doc(190, { type: 39 })])],
    },
  },
  flagged: {
    'only in the register': {
      parts: [sales(MAY, first, second), book('sales', MAY, [first])],
      amount: 38_000,
      says: '1 documento solo en el registro',
    },
    'only in the book': {
      parts: [purchases(MAY, first), book('purchases', MAY, [first, second])],
      amount: 38_000,
      says: 'solo en el libro',
    },
    'a mistyped folio': {
      parts: [purchases(MAY, first), book('purchases', MAY, [{ ...first, folio: 17 }])],
      amount: 19_000,
      says: 'mal digitado',
    },
  },
  threshold: {
    'two pesos of rounding': [
      { parts: [sales(MAY, first), book('sales', MAY, [{ ...first, vat: 19_002 }])] },
      { parts: [sales(MAY, first), book('sales', MAY, [{ ...first, vat: 19_003 }])], amount: 3, says: 'otros montos' },
    ],
  },
  missingData: {
    'no register': { parts: [book('sales', MAY, [first])] },
    'an unreadable row in the book': {
      parts: [sales(MAY, first, second), book('sales', MAY, [first], { unreadableRows: 1 })],
    },
  },
  notApplicable: { 'no book': { parts: [sales(MAY, first)] } },
};
