import { doc, JULY, JUNE, MAY, month, noF29, purchases, sales } from '../records.ts';
import type { RuleCases } from '../rule-cases.ts';

export const cases: RuleCases = {
  clear: {
    filed: { parts: [month(MAY, 900, 100)] },
    'a filed return beats an older "none filed"': { parts: [month(MAY, 900, 100), noF29(MAY)] },
  },
  flagged: {
    'the last three months, with no sign of life': {
      parts: [MAY, JUNE, JULY].map((period) => month(period, 0, 0, 'none')),
      amount: 0,
      class: 'contingent',
      says: 'terminó su giro',
    },
    'with tax': {
      parts: [month(MAY, 900_000, 200_000, 'none')],
      amount: 700_000,
      says: 'Las boletas no están contadas',
    },
    'with imports as credit': {
      parts: [sales(MAY, doc(900_000)), purchases(MAY, doc(150_000, { type: 914 })), noF29(MAY)],
      amount: 750_000,
    },
    'with no tax': { parts: [month(MAY, 1000, 5000, 'none')], amount: 0, says: '1 UTM' },
    'without a register': { parts: [sales(MAY, doc(900_000)), noF29(MAY)], amount: 0, says: 'no está cuantificado' },
    'selling before the recorded start of activities': {
      parts: [month(MAY, 9000, 0, 'none')],
      profile: { startOfActivities: '2026-06-01' },
      amount: 9000,
    },
  },
  threshold: {
    'the deadline, with tax to pay': [
      { parts: [month(MAY, 900, 100, 'none')], asOf: '2026-06-22' },
      { parts: [month(MAY, 900, 100, 'none')], asOf: '2026-06-23', amount: 800 },
    ],
    'the 28th, with none': [
      { parts: [month(MAY, 900, 900, 'none')], asOf: '2026-06-28' },
      { parts: [month(MAY, 900, 900, 'none')], asOf: '2026-06-29', amount: 0 },
    ],
    "the source's own date": [{ parts: [noF29(MAY, '2026-06-28')] }, { parts: [noF29(MAY, '2026-06-29')], amount: 0 }],
  },
  missingData: { 'nobody uploaded it': { parts: [sales(MAY, doc(900)), purchases(MAY)] } },
  notApplicable: {
    'before the start of activities': {
      parts: [month(MAY, 0, 500, 'none')],
      profile: { startOfActivities: '2026-06-01' },
    },
    'after the término de giro': { parts: [month(MAY, 0, 500, 'none')], profile: { endOfActivities: '2026-04-30' } },
  },
};
