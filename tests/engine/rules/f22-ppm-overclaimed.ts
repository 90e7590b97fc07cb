import { f29 } from '../records.ts';
import type { RuleCases } from '../rule-cases.ts';
import { f22, filedYear, HONEST, INDEXED_PPM, yearOfMonths } from '../year-records.ts';

const claiming = (more: number, ...parts) => filedYear({ 1904: INDEXED_PPM + more }, ...parts);

/** January's PPM gains $100.000 in October, whose factor is 1,003. */
const corrected = f29(
  '2025-01',
  { 502: 1_900_000, 520: 760_000, 62: 112_500 },
  { folio: '101', filedOn: '2025-10-05' },
);

export const cases: RuleCases = {
  clear: {
    exact: claiming(0),
    'voluntary payments have their own line': filedYear({ 1906: 5_000_000 }),
    "what a correction added, at that correction's factor": claiming(100_300, corrected),
  },
  flagged: {
    determined: { ...claiming(500_000), amount: 500_000 },
    "what a correction added, at January's factor": { ...claiming(102_600, corrected), amount: 2300 },
    'the form shows only 36': { ...filedYear({ 1904: 0, 36: INDEXED_PPM + 9000 }), amount: 9000, class: 'contingent' },
  },
  threshold: { '0.2%': [claiming(303), { ...claiming(304), amount: 304 }] },
  missingData: {
    'eleven F29': { parts: [...yearOfMonths().slice(1), f22('2025', HONEST)], period: '2025' },
    'no F22': { parts: yearOfMonths(), period: '2025' },
  },
};
