import { type Doc, doc, MAY, purchases, register } from '../records.ts';
import type { RuleCases } from '../rule-cases.ts';

const dated = (date: string, rest: Doc = {}) => [purchases(MAY, doc(5000, { date, ...rest }))];

export const cases: RuleCases = {
  clear: {
    'an old debit note': { parts: dated('2025-01-01', { type: 56 }) },
    'an old invoice with no credit': { parts: dated('2025-01-01', { vat: 0, nonRecoverableVat: 5000 }) },
  },
  flagged: { 'across a year': { parts: dated('2025-12-20'), amount: 5000, says: '5 meses después' } },
  threshold: { 'two months': [{ parts: dated('2026-03-01') }, { parts: dated('2026-02-28'), amount: 5000 }] },
  missingData: { 'a partial book': { parts: [register('purchases', MAY, [doc(5000)], { onlyType: 33 })] } },
};
