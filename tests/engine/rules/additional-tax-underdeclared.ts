import { type Codes, doc, f29, MAY, month, note, purchases, sales, taxed, unitemised } from '../records.ts';
import type { RuleCases } from '../rule-cases.ts';

const sold = sales(MAY, doc(19_000, taxed(26, 20_500)), doc(19_000, taxed(271, 18_000)), note(1900, taxed(26, 2050)));
const declaring = (codes: Codes) => [sold, f29(MAY, { 502: 38_000, 510: 1900, ...codes })];

export const cases: RuleCases = {
  clear: {
    'in full': { parts: declaring({ 602: 36_450 }) },
    'by its terms alone': { parts: declaring({ 150: 20_500, 752: 18_000, 546: 2050 }) },
  },
  flagged: {
    'the block left empty': { parts: declaring({}), amount: 36_450, says: 'código 602' },
    'with credit to set against it': {
      parts: [...declaring({}), purchases(MAY, doc(0, taxed(26, 6450)))],
      amount: 36_450,
      says: 'se adeudan $30.000',
    },
  },
  threshold: { tolerance: [{ parts: declaring({ 602: 36_350 }) }, { parts: declaring({ 602: 36_349 }), amount: 101 }] },
  missingData: {
    'stored without tax codes': { parts: [unitemised(sales(MAY, doc(19_000, { otherTaxes: 20_500 }))), f29(MAY)] },
  },
  notApplicable: {
    'no drinks': { parts: [month(MAY, 9000, 0)] },
    'ILA on purchases alone': { parts: [sales(MAY), purchases(MAY, doc(0, taxed(26, 6450))), f29(MAY)] },
  },
};
