import { MAY, month, summary } from '../records.ts';
import type { RuleCases } from '../rule-cases.ts';

const declaring = (debit: number) => [month(MAY, 9000, 0, { 502: debit }), summary(MAY, [{}])];

export const cases: RuleCases = {
  clear: { 'as registered': { parts: declaring(9000) } },
  flagged: { 'paid in excess': { parts: declaring(12_000), amount: 3000 } },
  threshold: { tolerance: [{ parts: declaring(9100) }, { parts: declaring(9101), amount: 101 }] },
  missingData: {
    'no summary': { parts: [month(MAY, 9000, 0, { 502: 12_000 })] },
    'boletas that cannot be seen': { parts: [month(MAY, 9000, 0, { 111: 500 })] },
  },
};
