import { doc, JUNE, MAY, purchases, register } from '../records.ts';
import type { RuleCases } from '../rule-cases.ts';

const pending = register('purchases-pending', MAY, [
  doc(5000, { folio: 7, date: '2026-05-20', receivedOn: '2026-05-28' }),
]);

export const cases: RuleCases = {
  clear: { 'accepted since': { parts: [pending, purchases(JUNE, doc(5000, { folio: 7 }))], asOf: '2026-06-02' } },
  flagged: { running: { parts: [pending], asOf: '2026-06-01', amount: 5000, says: '05-06-2026' } },
  threshold: {
    'the eighth day': [
      { parts: [pending], asOf: '2026-06-06' },
      { parts: [pending], asOf: '2026-06-05', amount: 5000 },
    ],
  },
  missingData: { 'a recent month without that tab': { parts: [purchases(MAY)], asOf: '2026-06-02' } },
  notApplicable: { 'an old month': { parts: [purchases(MAY)] } },
};
