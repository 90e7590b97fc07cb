import { doc, MAY, purchases, SUPPLIER, sales } from '../records.ts';
import type { RuleCases } from '../rule-cases.ts';

const trading = (sold: number, soldToOthers = 0) => [
  purchases(MAY, doc(19_000)),
  sales(MAY, doc(1, { net: sold, rut: SUPPLIER }), doc(1, { net: soldToOthers })),
];

export const cases: RuleCases = {
  clear: { 'it only sells to us': { parts: trading(0, 100_000) } },
  flagged: { 'both ways': { parts: trading(110_000), amount: 19_000 } },
  threshold: {
    '80% of the larger side': [{ parts: trading(80_000) }, { parts: trading(80_001), amount: 19_000 }],
    'a tenth of the book': [{ parts: trading(100_000, 900_000) }, { parts: trading(100_000, 899_999), amount: 19_000 }],
  },
  missingData: { 'no sales': { parts: [purchases(MAY, doc(19_000))] } },
};
