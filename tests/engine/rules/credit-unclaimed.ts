import { JULY, JUNE, MAY, month } from '../records.ts';
import type { RuleCases } from '../rule-cases.ts';

const leaving = (left: number) => [month(MAY, 9000, 5000, { 520: 5000 - left }), month(JUNE, 0, 0)];

export const cases: RuleCases = {
  clear: {
    'claimed in time': { parts: [...leaving(3000), month(JULY, 0, 0, { 520: 3000 })] },
    'two returns are still to come': { parts: [month(MAY, 9000, 5000, { 520: 0 })], asOf: '2026-07-01' },
  },
  flagged: {
    lapsed: { parts: [...leaving(3000), month(JULY, 0, 0, { 520: 1000 })], amount: 2000, says: 'su plazo terminó' },
    'about to lapse': { parts: leaving(3000), asOf: '2026-08-01', amount: 3000, says: 'última oportunidad' },
  },
  threshold: {
    tolerance: [
      { parts: leaving(100), asOf: '2026-08-01' },
      { parts: leaving(101), asOf: '2026-08-01', amount: 101 },
    ],
  },
  notApplicable: {
    'no taxed sales': { parts: [month(MAY, 0, 5000, { 520: 0 }), month(JUNE, 0, 0), month(JULY, 0, 0)] },
  },
  missingData: { 'a later return is unknown': { parts: leaving(3000) } },
};
