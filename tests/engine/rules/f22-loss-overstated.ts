import type { RuleCases } from '../rule-cases.ts';
import { f22, filedYear } from '../year-records.ts';

const lost = f22('2024', { 1400: 1_000_000, 1409: 9_000_000 });
const bringing = (loss: number, before = lost) => filedYear({ 1588: 0, 1426: loss }, before);

export const cases: RuleCases = {
  clear: { 'at face value': bringing(8_000_000) },
  flagged: {
    more: { ...bringing(16_000_000), amount: 1_000_000 },
    'the year before had a profit': {
      ...bringing(8_000_000, f22('2024', { 1400: 5000 })),
      amount: 1_000_000,
      says: 'no dejó pérdida',
    },
    'only as far as there is tax': { ...bringing(90_000_000), amount: 4_250_000 },
    'a transparent firm names its owners': {
      parts: [f22('2024', { 1600: 1000, 1614: 3000 }), f22('2025', { 1600: 90_000, 1627: 50_000 })],
      ...{ period: '2025', amount: 0, says: 'sus dueños pasa de $40.000 a $88.000' },
    },
  },
  threshold: { '100 pesos': [bringing(8_000_100), { ...bringing(8_000_104), amount: 13 }] },
  missingData: { 'no F22 before': filedYear({ 1426: 8_000_000 }) },
  notApplicable: { 'no loss brought in': filedYear() },
};
