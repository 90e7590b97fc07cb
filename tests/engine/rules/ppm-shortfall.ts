import { f29, MAY, month } from '../records.ts';
import type { RuleCases } from '../rule-cases.ts';

// Net sales are 10,000,000, and 0.25% of them 25,000.
const paying = (paid: number, base = 10_000_000) => [month(MAY, 1_900_000, 0, { 563: base, 115: 0.25, 62: paid })];

export const cases: RuleCases = {
  clear: { 'in full': { parts: paying(25_000) } },
  flagged: {
    'too little': { parts: paying(10_000), amount: 15_000, says: '× 0,25%' },
    'only the base is low': { parts: paying(20_000, 8_000_000), amount: 2_000_000, class: 'signal' },
    'both are': { parts: paying(5000, 8_000_000), amount: 15_000 },
  },
  threshold: { '100 pesos': [{ parts: paying(24_900) }, { parts: paying(24_899), amount: 101 }] },
  missingData: { 'no sales to check the base': { parts: [f29(MAY, { 563: 1000, 115: 1, 62: 10 })] } },
  notApplicable: { 'suspended for a loss': { parts: [month(MAY, 1_900_000, 0, { 30: 500_000 })] } },
};
