import type { RuleCases } from '../rule-cases.ts';
import { filedYear, noF22, yearOfMonths } from '../year-records.ts';

const unfiled = (seenOn: string | null, rest = {}) => ({
  parts: [...yearOfMonths(), noF22('2025', seenOn)],
  period: '2025',
  ...rest,
});

export const cases: RuleCases = {
  clear: { filed: filedYear(), 'filed after a source saw none': filedYear({}, noF22('2025', '2026-05-02')) },
  flagged: {
    'a year with months in hand': { ...unfiled(null), amount: 0, says: 'no está cuantificado' },
    'a year known only from its start of activities': {
      ...{ parts: [noF22('2025')], period: '2025', profile: { startOfActivities: '2020-01-02' } },
      amount: 0,
    },
  },
  threshold: { 'the day on which the source looked': [unfiled('2026-04-30'), { ...unfiled('2026-05-01'), amount: 0 }] },
  missingData: {
    'nobody uploaded it': { parts: yearOfMonths(), period: '2025' },
    'nothing shows that it was active': { parts: [noF22('2025')], period: '2025' },
  },
  notApplicable: {
    'not yet due': unfiled(null, { asOf: '2026-04-30' }),
    'before its activities': { parts: [noF22('2025')], period: '2025', profile: { startOfActivities: '2026-01-02' } },
    'its closing return covers the year': unfiled(null, { profile: { endOfActivities: '2025-12-20' } }),
  },
};
