import { type Codes, f29, MAY } from '../records.ts';
import type { RuleCases } from '../rule-cases.ts';

const filed = (filedOn: string | null, codes: Codes = { 502: 1_000_000 }) => [
  f29(MAY, codes, { filedOn, isCorrection: false }),
];
const correction = (originalFiledOn: string | null) =>
  f29(MAY, { 502: 3_000_000 }, { folio: '200', filedOn: '2026-10-01', originalFiledOn, isCorrection: true });

export const cases: RuleCases = {
  clear: {
    'corrected long after a timely original': { parts: [...filed('2026-06-18'), correction(null)] },
    'a lone correction whose code 9906 is in time': { parts: [correction('2026-06-18')] },
  },
  flagged: {
    // 0.2% is 2,000; 8 days at 7.92% and 41 at 7.70% on 1,002,000 are 10,551; 14% is 140,280.
    'on the original, not on its correction': { parts: [...filed('2026-08-10'), correction(null)], amount: 152_831 },
    'dated by code 9906': { parts: [...filed(null), correction('2026-08-10')], amount: 152_831 },
    'surcharges already in code 93': {
      parts: filed('2026-08-10', { 502: 1_000_000, 93: 150_000 }),
      amount: 152_831,
      class: 'signal',
    },
    // The 12th, then 6 days at 7.92% are 1,320, and 10% is 100,000.
    'without day 20': { parts: filed('2026-06-18'), profile: { day20: false }, amount: 101_320 },
  },
  threshold: {
    'the 20th, moved past a weekend': [{ parts: filed('2026-06-22') }, { parts: filed('2026-06-23'), amount: 100_220 }],
    'the 28th with nothing to pay, at the UTM of December': [
      { parts: filed('2026-06-28', {}) },
      { parts: filed('2026-06-29', {}), amount: 72_802 },
    ],
  },
  missingData: {
    'late, paying, with no surcharges and not said to be the original': {
      parts: [f29(MAY, { 502: 1_000_000 }, { filedOn: '2026-08-10' })],
    },
    'no date': { parts: filed(null) },
    'only a correction': { parts: [correction(null)] },
    'only a correction of a late original': { parts: [correction('2026-08-10')] },
  },
};
