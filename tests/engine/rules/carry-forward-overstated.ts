import { APRIL, f29, JUNE, MAY, month, noF29 } from '../records.ts';
import type { RuleCases } from '../rule-cases.ts';

// 705,880 is 10 UTM in May, which are 715,060 in June and 716,490 in July.
const carrying = (carried: number) => [month(APRIL, 0, 705_880), month(MAY, 0, 0, { 504: carried })];
const resuming = (carried: number) => ({ parts: [...carrying(0), month(JUNE, 0, 0, { 504: carried })], period: JUNE });

export const cases: RuleCases = {
  clear: {
    indexed: { parts: carrying(715_060) },
    'not indexed': { parts: carrying(705_880) },
    'skipped and resumed': resuming(716_490),
  },
  flagged: {
    inflated: { parts: carrying(800_000), amount: 84_940 },
    'beyond what was skipped': { ...resuming(726_490), amount: 10_000 },
  },
  threshold: { 'a hundredth of a UTM': [{ parts: carrying(715_775) }, { parts: carrying(715_776), amount: 716 }] },
  missingData: {
    'the month before is unknown': { parts: [f29(MAY, { 504: 9000 })] },
    'before the UTM table': {
      parts: [f29('2018-04', { 520: 9_000_000 }), f29('2018-05', { 504: 9_030_000 })],
      period: '2018-05',
    },
  },
  notApplicable: { 'the month before is missing': { parts: [noF29(APRIL), f29(MAY, { 504: 9000 })] } },
};
