import { APRIL, doc, f29, MAY, month, purchases, taxed, unitemised } from '../records.ts';
import type { RuleCases } from '../rule-cases.ts';

const importing = (claimed: number) => [purchases(MAY, doc(9000, { type: 914 })), f29(MAY, { 535: claimed })];

export const cases: RuleCases = {
  clear: {
    'an import registered a month before': {
      parts: [purchases(APRIL, doc(9000, { type: 914 })), f29(APRIL), purchases(MAY), f29(MAY, { 535: 9000 })],
    },
    'part of the diesel tax': { parts: [purchases(MAY, doc(0, taxed(28, 5000))), f29(MAY, { 544: 4000 })] },
  },
  flagged: {
    imports: { parts: importing(12_000), amount: 3000, says: 'importaciones' },
    diesel: { parts: [month(MAY, 0, 0, { 544: 4000 })], amount: 4000, says: 'diésel' },
  },
  threshold: { '100 pesos': [{ parts: importing(9100) }, { parts: importing(9101), amount: 101 }] },
  missingData: {
    'stored without tax codes': {
      parts: [unitemised(purchases(MAY, doc(0, { otherTaxes: 5000 }))), f29(MAY, { 544: 4000 })],
    },
  },
  notApplicable: { 'neither is claimed': { parts: [month(MAY, 9000, 5000)] } },
};
