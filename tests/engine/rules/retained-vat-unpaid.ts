import { type Codes, type Doc, doc, f29, MAY, month, note, purchases } from '../records.ts';
import type { RuleCases } from '../rule-cases.ts';

const retaining = (codes: Codes, ...more: Doc[]) => [
  purchases(MAY, doc(19_000, { type: 46, retainedVat: 19_000 }), ...more),
  f29(MAY, codes),
];

export const cases: RuleCases = {
  clear: {
    'in codes 39 and 554': { parts: retaining({ 39: 12_000, 554: 7000 }) },
    'less a credit note': { parts: retaining({ 39: 19_000, 736: 4000 }, note(4000, { retainedVat: 4000 })) },
  },
  flagged: {
    'not declared': { parts: retaining({}), amount: 19_000 },
    'code 736 subtracts': { parts: retaining({ 39: 19_000, 736: 4000 }), amount: 4000 },
  },
  threshold: { tolerance: [{ parts: retaining({ 39: 18_900 }) }, { parts: retaining({ 39: 18_899 }), amount: 101 }] },
  missingData: { 'no purchases': { parts: [f29(MAY)] } },
  notApplicable: { 'nothing retained': { parts: [month(MAY, 0, 5000)] } },
};
