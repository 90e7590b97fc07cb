import { doc, f29, MAY, month, note, sales, taxed, unitemised } from '../records.ts';
import type { RuleCases } from '../rule-cases.ts';

const declaring = (advance: number) => [
  sales(MAY, doc(19_000, taxed(19, 12_000)), doc(19_000, taxed(18, 5000)), note(1900, taxed(19, 1200))),
  f29(MAY, { 502: 38_000, 510: 1900, 555: advance }),
];

export const cases: RuleCases = {
  clear: { 'net of credit notes': { parts: declaring(15_800) } },
  flagged: { kept: { parts: declaring(0), amount: 15_800, says: 'código 555' } },
  threshold: { tolerance: [{ parts: declaring(15_700) }, { parts: declaring(15_699), amount: 101 }] },
  missingData: {
    'stored without tax codes': { parts: [unitemised(sales(MAY, doc(19_000, { otherTaxes: 12_000 }))), f29(MAY)] },
  },
  notApplicable: { 'nothing charged': { parts: [month(MAY, 9000, 0)] } },
};
