import { MAY, month, noF29, sales, YEAR } from '../records.ts';
import type { RuleCases } from '../rule-cases.ts';

// 2,000 UTM of December 2026 are 145,604,000.
const owing = (determined: number) => [month(MAY, determined + 45_604_000, 0, { 502: 45_604_000, 520: 45_604_000 })];
const silent = (count: number) => YEAR.slice(-count).map((period) => noF29(period));

export const cases: RuleCases = {
  clear: { 'older than 36 months': { parts: [month('2023-11', 900_000_000, 0, { 502: 0 }), month(MAY, 0, 0)] } },
  flagged: { 'a year without returns': { parts: silent(12), amount: 0, says: '12 F29 seguidos' } },
  threshold: {
    '2,000 UTM, determined and contingent': [{ parts: owing(100_000_000) }, { parts: owing(100_000_001), amount: 0 }],
    'six in a row': [{ parts: silent(5) }, { parts: silent(6), amount: 0 }],
  },
  missingData: { 'nothing to reconcile': { parts: [sales(MAY)] } },
};
