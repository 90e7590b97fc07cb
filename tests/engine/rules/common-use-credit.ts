import { APRIL, doc, f29, JUNE, MARCH, MAY, month, purchases, sales } from '../records.ts';
import type { RuleCases } from '../rule-cases.ts';

const exempt = (amount: number, type = 34) => doc(0, { type, exempt: amount });
// Since February, the first mixed month, 1,000,000 taxed and 1,000,000 exported out of 5,000,000: 40% of 10,000 is 4,000.
const claiming = (credit: number) => [
  sales('2025-12', exempt(90_000_000)),
  sales('2026-01', exempt(70_000_000)),
  sales('2026-02', exempt(3_000_000), exempt(400_000, 110)),
  sales(MARCH),
  sales(APRIL, exempt(600_000, 110)),
  sales(MAY, doc(190_000)),
  sales(JUNE, exempt(90_000_000)),
  purchases(MAY, doc(2000), doc(0, { commonUseVat: 10_000 })),
  f29(MAY, { 520: 2000 + credit }),
];

export const cases: RuleCases = {
  clear: { 'only its share': { parts: claiming(4000) } },
  flagged: {
    'all of it': { parts: claiming(10_000), amount: 6000, says: '40%' },
    'never more than there is': { parts: claiming(50_000), amount: 6000 },
  },
  threshold: { tolerance: [{ parts: claiming(4100) }, { parts: claiming(4101), amount: 101 }] },
  missingData: {
    'no sales': { parts: claiming(10_000).slice(-2) },
    'a year that was already mixed in its first month in hand': { parts: claiming(10_000).slice(2) },
  },
  notApplicable: { 'no common use': { parts: [month(MAY, 9000, 5000)] } },
};
