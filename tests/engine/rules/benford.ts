import { doc, f29, MAY, purchases, sales } from '../records.ts';
import type { RuleCases } from '../rule-cases.ts';

const totals = (count: number, totalOf: (index: number) => number) => [
  purchases(MAY),
  sales(MAY, ...Array.from({ length: count }, (_, index) => doc(0, { total: totalOf(index) }))),
];
const natural = (count: number) => (index: number) => Math.floor(10 ** (4 + (index + 0.5) / count));
const inThousands = (count: number) => (index: number) => Math.floor(natural(count)(index) / 10_000) * 1000;

export const cases: RuleCases = {
  clear: { 'spread evenly over a logarithmic scale': { parts: totals(5000, natural(5000)) } },
  flagged: { 'fixed prices': { parts: totals(1200, () => 5990), amount: 0, says: 'el primer dígito' } },
  threshold: {
    '1,000 amounts of 10 or more': [
      { parts: totals(1000, (index) => (index ? 5990 : 9)) },
      { parts: totals(1000, () => 5990), amount: 0 },
    ],
    '5,000 for two digits': [
      { parts: totals(4999, inThousands(4999)) },
      { parts: totals(5000, inThousands(5000)), amount: 0, says: 'dos primeros' },
    ],
  },
  missingData: { 'no books': { parts: [f29(MAY)] } },
  notApplicable: { 'a small firm': { parts: totals(50, () => 5990) } },
};
