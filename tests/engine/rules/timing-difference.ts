import { f29, JULY, JUNE, MAY, month, note, purchases } from '../records.ts';
import type { RuleCases } from '../rule-cases.ts';

const late = (short: number, extra: number) => [
  month(MAY, 9000, 0, { 502: 9000 - short }),
  month(JUNE, 9000, 0, { 502: 9000 + extra }),
];

export const cases: RuleCases = {
  clear: { 'never declared': { parts: late(3000, 0) }, 'declared early': { parts: late(-3000, -3000) } },
  flagged: {
    'declared two months on, where nothing moves': {
      parts: [late(3000, 0), month(JULY, 9000, 0, { 502: 12_000 })].flat(),
      amount: 3000,
      class: 'signal',
      says: 'julio',
    },
    'the lesser of the two differences, whose surcharges run to the next return': {
      parts: late(3000, 2000),
      amount: 252,
      says: '$2.000 se pagaron con atraso',
    },
    'only a signal where the remanente would have absorbed it': {
      parts: [month(MAY, 9000, 9000, { 502: 6000 }), month(JUNE, 9000, 0, { 502: 12_000 })],
      amount: 3000,
      class: 'signal',
    },
    'a credit note deducted two months on': {
      parts: [purchases(MAY, note(4000)), f29(MAY), month(JUNE, 0, 0), month(JULY, 0, 0, { 528: 4000 })],
      amount: 4000,
      class: 'signal',
    },
  },
  threshold: {
    'the later difference': [{ parts: late(3000, 100) }, { parts: late(3000, 101), amount: 12 }],
    'the earlier one': [{ parts: late(100, 3000) }, { parts: late(101, 3000), amount: 12 }],
  },
  missingData: { 'the next month is unknown': { parts: [month(MAY, 9000, 0, { 502: 5000 })] } },
};
