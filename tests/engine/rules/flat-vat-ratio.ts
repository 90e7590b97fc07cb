import { type Codes, f29, YEAR } from '../records.ts';
import type { RuleCases } from '../rule-cases.ts';

const year = (debit: number, codes: Codes = { 77: 0 }) =>
  YEAR.map((period) => f29(period, { 502: debit, 520: 10_000, ...codes }));

export const cases: RuleCases = {
  clear: { 'a healthy margin': { parts: year(15_000) } },
  flagged: { 'always carrying credit': { parts: year(2000, {}), amount: 0, says: 'remanente' } },
  threshold: {
    '1.05': [{ parts: year(10_501) }, { parts: year(10_500), amount: 0, says: '1,05' }],
    '0.95': [{ parts: year(9499) }, { parts: year(9500), amount: 0 }],
  },
  missingData: { 'eleven months': { parts: year(10_000).slice(1) } },
};
