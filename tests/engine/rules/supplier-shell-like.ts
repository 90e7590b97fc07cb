import { type Doc, doc, MAY, OTHER, purchases } from '../records.ts';
import type { RuleCases } from '../rule-cases.ts';

const among = (others: number, ...docs: Doc[]) => [purchases(MAY, doc(others, { rut: OTHER }), ...docs)];
const round = (folio: number) => doc(19_000, { folio });

export const cases: RuleCases = {
  clear: { 'one trait': { parts: among(1001, round(500)), supplier: {} } },
  flagged: {
    'young, with consecutive folios': {
      parts: among(1001, ...[51, 52, 53].map((folio) => doc(777, { folio }))),
      supplier: { startOfActivities: '2026-01-01' },
      amount: 2331,
      says: 'consecutivos',
    },
  },
  threshold: {
    'a tenth of the credit': [{ parts: among(171_000, round(5)) }, { parts: among(170_999, round(5)), amount: 19_000 }],
    'folio 20': [{ parts: among(1001, round(20)) }, { parts: among(1001, round(19)), amount: 19_000 }],
    'six months': [
      { parts: among(1001, round(50)), supplier: { startOfActivities: '2025-11-11' } },
      { parts: among(1001, round(50)), supplier: { startOfActivities: '2025-11-12' }, amount: 19_000 },
    ],
  },
  missingData: { 'one trait and an unknown age': { parts: among(1001, round(500)) } },
};
