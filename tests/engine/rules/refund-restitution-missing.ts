import { APRIL, type Codes, doc, f29, MARCH, MAY, month, sales } from '../records.ts';
import type { RuleCases } from '../rule-cases.ts';

const refund = month(MARCH, 190_000, 5_190_000, { 594: 5_000_000, 537: 190_000 });
const selling = (exempt: number, codes: Codes = {}) => [
  sales(MAY, doc(190_000), doc(0, { type: 34, exempt })),
  f29(MAY, { 502: 190_000, ...codes }),
];

export const cases: RuleCases = {
  clear: {
    'only taxed sales': { parts: [refund, selling(0)] },
    restituted: { parts: [refund, selling(2_000_000, { 518: 380_000, 538: 570_000 })] },
  },
  flagged: { 'exempt sales after a refund': { parts: [refund, selling(2_000_000)], amount: 380_000 } },
  threshold: { '100 pesos': [{ parts: [refund, selling(526)] }, { parts: [refund, selling(532)], amount: 101 }] },
  missingData: { 'no sales': { parts: [refund, f29(MAY)] } },
  notApplicable: {
    'no refund': { parts: [selling(2_000_000)] },
    'the IVA paid has returned it': { parts: [refund, month(APRIL, 5_000_000, 0), selling(2_000_000)] },
  },
};
