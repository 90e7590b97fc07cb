import { doc, sales } from '../records.ts';
import type { RuleCases } from '../rule-cases.ts';
import { f22, filedYear, yearOfMonths } from '../year-records.ts';

/** 85.000 UF of 31 December 2025. */
const LIMIT = 3_376_876_600;

const sold = (period: string, net: number) => sales(period, doc(0, { type: 34, exempt: net, net: 0 }));
const selling = (net: number, regime: string | null = 'pro-pyme', ...more) => ({
  parts: [sold('2025-06', net), ...more],
  profile: { regime },
  period: '2025',
});

export const cases: RuleCases = {
  clear: { small: filedYear() },
  flagged: {
    'three years on average': {
      ...selling(3_100_000_000, 'pro-pyme-transparent', sold('2023-06', 2_900_000_000), sold('2024-06', 3_000_000_000)),
      ...{ amount: 0, says: 'una sola vez' },
    },
    "the regime from the F22's box": {
      ...selling(LIMIT * 2, null, f22('2025', { 1400: LIMIT * 2 })),
      amount: 0,
      says: 'relacionadas',
    },
  },
  threshold: { '85.000 UF': [selling(LIMIT), { ...selling(LIMIT + 1), amount: 0 }] },
  missingData: {
    'the regime': selling(LIMIT * 2, null),
    'both the regime and most of the year': selling(1000, null),
    'a month of sales': { parts: yearOfMonths().slice(1), profile: { regime: 'pro-pyme' }, period: '2025' },
  },
  notApplicable: { general: selling(LIMIT * 2, 'general') },
};
