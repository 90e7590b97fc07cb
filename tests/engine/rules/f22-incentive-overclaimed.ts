import type { RuleCases } from '../rule-cases.ts';
import { filedYear, yearOfMonths } from '../year-records.ts';

/** Its base before the incentive is $42.000.000. */
const claiming = (incentive: number, more = {}) => filedYear({ 1588: 0, 1432: incentive, ...more });

export const cases: RuleCases = {
  clear: { 'half of what stayed': claiming(16_000_000, { 1479: 10_000_000 }) },
  flagged: {
    'it ignores withdrawals': { ...claiming(21_000_000, { 1479: 10_000_000 }), amount: 625_000 },
    'withdrawals stated only in 1704': { ...claiming(21_000_000, { 1704: 10_000_000 }), amount: 625_000 },
    'it ignores rejected expenses': { ...claiming(21_000_000, { 1422: 800_000 }), amount: 50_000 },
    'above 5.000 UF': { ...claiming(198_647_800, { 1400: 900_000_000 }), amount: 1000 },
  },
  threshold: { '100 pesos': [claiming(21_000_100), { ...claiming(21_000_104), amount: 13 }] },
  missingData: { 'no F22': { parts: yearOfMonths(), period: '2025' } },
  notApplicable: { 'not claimed': filedYear() },
};
