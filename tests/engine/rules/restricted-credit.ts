import { type Doc, doc, MAY, purchases } from '../records.ts';
import type { RuleCases } from '../rule-cases.ts';

const bought = (rest: Doc = {}) => [purchases(MAY, doc(5000, rest))];

export const cases: RuleCases = {
  clear: { 'an ordinary supplier': { parts: bought(), supplier: { activityCodes: [620_100] } } },
  flagged: {
    'marked as supermarket': { parts: bought({ purchaseUse: 2 }), amount: 5000, says: 'supermercado' },
    fuel: { parts: bought(), supplier: { activityCodes: [620_100, 473_000] }, amount: 5000, says: 'combustible' },
  },
  threshold: {
    'a tenth of the credit': [
      { parts: [purchases(MAY, doc(9000), doc(1000, { purchaseUse: 2 }))] },
      { parts: [purchases(MAY, doc(8999), doc(1000, { purchaseUse: 2 }))], amount: 1000 },
    ],
    'some credit': [
      { parts: bought({ purchaseUse: 2, vat: 0 }) },
      { parts: bought({ purchaseUse: 2, vat: 1 }), amount: 1 },
    ],
  },
  missingData: { 'an unknown activity': { parts: bought() } },
};
