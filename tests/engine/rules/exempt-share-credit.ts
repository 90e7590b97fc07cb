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
    'purchases sorted by use earlier in the year': {
      parts: [...selling(900_000), purchases(APRIL, doc(0, { nonRecoverableVat: 50 }))],
    },
  },
  flagged: {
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
