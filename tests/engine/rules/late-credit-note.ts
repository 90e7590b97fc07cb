import { doc, MAY, note, sales } from '../records.ts';
import type { RuleCases } from '../rule-cases.ts';

const citing = (date: string, referenceFolio = '70') => [
  sales('2025-11', doc(9000, { folio: 70, date: '2025-11-15' })),
  sales(MAY, note(4000, { date, referenceType: 33, referenceFolio })),
];

export const cases: RuleCases = {
  clear: { 'in time': { parts: citing('2026-05-02') } },
  flagged: { late: { parts: citing('2026-05-30'), amount: 4000, says: 'N° 70 del 15-11-2025' } },
  threshold: { 'six months': [{ parts: citing('2026-05-15') }, { parts: citing('2026-05-16'), amount: 4000 }] },
  missingData: {
    'the invoice is not in hand': { parts: citing('2026-05-30', '12') },
    'the reference is text': { parts: citing('2026-05-30', '70-71') },
  },
};
