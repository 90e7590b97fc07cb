import { APRIL, f29, JUNE, MAY, month, noF29 } from '../records.ts';
import type { RuleCases } from '../rule-cases.ts';

// 705,880 is 10 UTM in May, which are 715,060 in June and 716,490 in July.
const carrying = (carried: number) => [month(APRIL, 0, 705_880), month(MAY, 0, 0, { 504: carried })];
const resuming = (carried: number) => ({ parts: [...carrying(0), month(JUNE, 0, 0, { 504: carried })], period: JUNE });

export const cases: RuleCases = {
  clear: {
    'a builder’s balance, indexed': { parts: [f29(APRIL, { 130: 705_880 }), f29(MAY, { 128: 715_060 })] },
    indexed: { parts: carrying(715_060) },
    'not indexed': { parts: carrying(705_880) },
    'skipped and resumed': resuming(716_490),
  },
  flagged: {
    'an advance that no month left': {
      parts: [f29(APRIL), f29(MAY, { 557: 90_000 })],
      amount: 90_000,
      says: 'código 557',
    },
    'training credit brought into January': {
      parts: [f29('2026-01', { 722: 40_000 })],
      period: '2026-01',
      amount: 40_000,
      says: 'F22',
    },
    inflated: { parts: carrying(800_000), amount: 84_940 },
    'beyond what was skipped': { ...resuming(726_490), amount: 10_000 },
  },
  threshold: { 'a hundredth of a UTM': [{ parts: carrying(715_775) }, { parts: carrying(715_776), amount: 716 }] },
  missingData: {
    'a rise that an unpublished UTM could explain': {
      parts: [f29('2026-11', { 520: 9_000_000 }), f29('2026-12', { 504: 9_040_000 })],
      period: '2026-12',
      asOf: '2027-01-25',
    },
    'the month before is unknown': { parts: [f29(MAY, { 504: 9000 })] },
    'before the UTM table': {
      parts: [f29('2018-04', { 520: 9_000_000 }), f29('2018-05', { 504: 9_030_000 })],
      period: '2018-05',
    },
  },
  notApplicable: { 'the month before is missing': { parts: [noF29(APRIL), f29(MAY, { 504: 9000 })] } },
};
