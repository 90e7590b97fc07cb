import { type Doc, doc, MAY, note, OTHER, purchases, sales } from '../records.ts';
import type { RuleCases } from '../rule-cases.ts';

const twice = (second: Doc, ...more: Doc[]) => [
  purchases(
    MAY,
    doc(1900, { date: '2026-05-04', folio: 9 }),
    doc(1900, { date: '2026-05-04', folio: 5, ...second }),
    ...more,
  ),
];

export const cases: RuleCases = {
  clear: {
    'another day': { parts: twice({ date: '2026-05-05' }) },
    'another issuer': { parts: twice({ rut: OTHER }) },
    'a reissue': { parts: twice({}, note(1900)) },
  },
  flagged: { 'the higher folio': { parts: twice({}), amount: 1900, says: 'igual que la N° 5' } },
  threshold: {
    'the same total': [{ parts: twice({ total: 11_901 }) }, { parts: twice({ total: 11_900 }), amount: 1900 }],
  },
  missingData: { 'no purchases': { parts: [sales(MAY)] } },
};
