import type { RuleCases } from '../rule-cases.ts';
import { f22, HONEST } from '../year-records.ts';

const OBSERVATION = { code: 'G37', text: 'Control de retiros', url: null };
const observed = (observations, ...later) => ({
  parts: [f22('2025', HONEST, { observations }), ...later],
  period: '2025',
});

export const cases: RuleCases = {
  clear: { none: observed([]) },
  flagged: {
    'its PDF uploaded afterwards': {
      ...observed([OBSERVATION], f22('2025', HONEST)),
      amount: 0,
      says: '«G37: Control de retiros»',
    },
  },
  threshold: { one: [observed([]), { ...observed([OBSERVATION]), amount: 0 }] },
  missingData: {
    'a file does not say': observed(undefined),
    'they were on the return that it corrected': observed(
      [OBSERVATION],
      f22('2025', HONEST, { folio: '301', filedOn: '2026-07-01' }),
    ),
  },
};
