import { doc, OTHER, purchases, SUPPLIER, YEAR } from '../records.ts';
import type { RuleCases } from '../rule-cases.ts';

const year = (net: number, rut = SUPPLIER) =>
  YEAR.map((period) => purchases(period, doc(190, { net, rut }), doc(190, { rut: OTHER })));

export const cases: RuleCases = {
  clear: {
    'a placeholder': { parts: year(9000, '55555555-5') },
    'only in an earlier year': { parts: [purchases('2025-10', doc(9_000_000)), ...year(1000)] },
  },
  flagged: { 'three quarters': { parts: year(3000), amount: 2280, says: '75%' } },
  threshold: { half: [{ parts: year(1000) }, { parts: year(1001), amount: 2280 }] },
  missingData: { 'too few months': { parts: year(9000).slice(-6, -1) } },
};
