import { APRIL, type Doc, doc, MAY, OTHER, purchases, register, sales } from '../records.ts';
import type { RuleCases } from '../rule-cases.ts';

const again = (later: Doc) => [
  purchases(APRIL, doc(5000, { folio: 7 })),
  purchases(MAY, doc(5000, { folio: 7, ...later })),
];

export const cases: RuleCases = {
  clear: {
    'another issuer': { parts: again({ rut: OTHER }) },
    'another type': { parts: again({ type: 30 }) },
    'pending the month before': {
      parts: [register('purchases-pending', APRIL, [doc(5000, { folio: 7 })]), purchases(MAY, doc(5000, { folio: 7 }))],
    },
    'a placeholder': {
      parts: [APRIL, MAY].map((period) => purchases(period, doc(5000, { folio: 7, rut: '55555555-5' }))),
    },
  },
  flagged: {
    'the later one, with its common-use IVA': {
      parts: again({ commonUseVat: 300 }),
      amount: 5300,
      says: 'ya registrada en abril de 2026',
    },
  },
  threshold: { 'the same folio': [{ parts: again({ folio: 8 }) }, { parts: again({}), amount: 5000 }] },
  missingData: { 'no purchases': { parts: [sales(MAY)] } },
};
