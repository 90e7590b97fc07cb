import { type Doc, doc, MAY, purchases, sales } from '../records.ts';
import type { RuleCases } from '../rule-cases.ts';

const bought = (vat: number, net: number, rest: Doc = {}) => [sales(MAY), purchases(MAY, doc(vat, { net, ...rest }))];
const sold = (vat: number, net: number) => [sales(MAY, doc(vat, { net })), purchases(MAY)];

export const cases: RuleCases = {
  clear: {
    'too little on a purchase': { parts: bought(1000, 10_000) },
    'too much on a sale': { parts: sold(5000, 10_000) },
    'a factura de compra': { parts: bought(5000, 10_000, { type: 46 }) },
  },
  flagged: {
    'three kinds of IVA together': {
      parts: bought(1000, 10_000, { nonRecoverableVat: 1000, commonUseVat: 1000 }),
      amount: 1100,
      says: 'el 19% de $10.000 es $1.900',
    },
  },
  threshold: {
    // 19% of 10,050 is 1,909.5, which rounds up.
    '100 pesos': [{ parts: bought(2010, 10_050) }, { parts: bought(2011, 10_050), amount: 101 }],
    '100 pesos on a sale': [{ parts: sold(1810, 10_050) }, { parts: sold(1809, 10_050), amount: 101 }],
    'a thousandth of the net': [{ parts: sold(189_000, 1_000_000) }, { parts: sold(188_999, 1_000_000), amount: 1001 }],
  },
  missingData: { 'one book only': { parts: [sales(MAY, doc(1900))] } },
};
