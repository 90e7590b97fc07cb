import { f29, MAY } from '../records.ts';
import type { RuleCases } from '../rule-cases.ts';
import { giros } from '../withholding-records.ts';

const owing = { balance: 90_000 };

export const cases: RuleCases = {
  clear: {
    'in force, with no balance': { parts: [f29(MAY), giros([{}])] },
    annulled: { parts: [f29(MAY), giros([{ ...owing, state: 'Anulado' }])] },
    'paid in a later table': { parts: [f29(MAY), giros([owing], '2026-12-01'), giros([{}], '2026-12-10')] },
    'a partial table, copied again whole': { parts: [f29(MAY), giros([{}], null, 'falta uno'), giros([{}, {}])] },
  },
  flagged: {
    'with no return in hand': { parts: [giros([owing])], amount: 90_000, says: 'venció el 20-08-2026' },
    "beside another year's table": {
      parts: [giros([owing]), giros([{ folio: 7, period: '2025-05' }])],
      amount: 90_000,
    },
  },
  threshold: {
    'its due date': [
      { parts: [giros([owing])], asOf: '2026-08-20' },
      { parts: [giros([owing])], asOf: '2026-08-21', amount: 90_000 },
    ],
  },
  missingData: {
    'no table': { parts: [f29(MAY)] },
    'a partial table': { parts: [f29(MAY), giros([{}], null, 'falta uno')] },
    'a table of over a month ago': { parts: [f29(MAY), giros([{}], '2026-11-13')] },
    'a balance seen only before it fell due': { parts: [f29(MAY), giros([owing], '2026-08-15')], asOf: '2026-08-25' },
  },
};
