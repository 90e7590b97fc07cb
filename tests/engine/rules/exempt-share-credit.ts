import { APRIL, type Doc, doc, f29, MAY, month, purchases, sales } from '../records.ts';
import type { RuleCases } from '../rule-cases.ts';

// Own sales are 1,000,000, and the credit 10,000.
const selling = (exempt: number, rest: Doc = { type: 34 }) => [
  sales(MAY, doc(0, { exempt, ...rest }), doc(1000, { net: 1_000_000 - exempt })),
  purchases(MAY, doc(10_000)),
  f29(MAY, { 502: 1000, 520: 10_000 }),
];

export const cases: RuleCases = {
  clear: {
    'apportioned by hand': { parts: [...selling(900_000).slice(0, 2), f29(MAY, { 502: 1000, 520: 1000 })] },
    'one exempt month of a taxed business': {
      parts: [month(APRIL, 9_000_000, 0), sales(MAY, doc(0, { type: 34, exempt: 50_000 })), ...selling(0).slice(1)],
    },
    'purchases sorted by use earlier in the year': {
      parts: [...selling(900_000), purchases(APRIL, doc(0, { nonRecoverableVat: 50 }))],
    },
  },
  flagged: {
    'the exempt part of taxed invoices is only a signal': {
      parts: selling(900_000, { type: 33 }),
      amount: 9000,
      class: 'signal',
    },
    'an idle month of an exempt business': {
      parts: [sales(APRIL, doc(0, { type: 34, exempt: 900_000 })), sales(MAY), ...selling(0).slice(1)],
      amount: 10_000,
    },
    'mostly exempt': { parts: selling(900_000), amount: 9000, says: '90%' },
    'half is only a signal': { parts: selling(500_000), amount: 5000, class: 'signal' },
  },
  threshold: {
    'a tenth': [{ parts: selling(99_999) }, { parts: selling(100_000), amount: 1000, class: 'signal' }],
  },
  missingData: { 'no sales': { parts: selling(900_000).slice(1) } },
  notApplicable: {
    'nothing exempt': { parts: [month(MAY, 9000, 5000)] },
    exports: { parts: selling(900_000, { type: 110 }) },
    'a sale of fixed assets': { parts: selling(900_000, { type: 34, saleCategory: 4 }) },
  },
};
