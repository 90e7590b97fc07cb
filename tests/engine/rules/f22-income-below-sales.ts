import type { RuleCases } from '../rule-cases.ts';
import { f22, filedYear, HONEST, yearOfMonths } from '../year-records.ts';

const stating = (income: number, more = {}) => filedYear({ 1400: income, 1588: 0, ...more });
const under = (codes) => ({ parts: [...yearOfMonths(), f22('2025', codes)], period: '2025' });

export const cases: RuleCases = {
  clear: {
    'November and December uncollected': stating(100_000_000),
    'part of them stated as related or other income': stating(60_000_000, { 1587: 30_000_000, 1588: 10_000_000 }),
  },
  flagged: {
    'Pro Pyme': { ...stating(60_000_000), amount: 5_000_000 },
    general: { ...under({ 1657: 60_000_000 }), amount: 10_800_000 },
    transparent: { ...under({ 1600: 60_000_000 }), amount: 0, says: 'sus dueños' },
  },
  threshold: { '100 pesos': [stating(99_999_900), { ...stating(99_999_896), amount: 13 }] },
  missingData: {
    'a month of sales': { parts: [...yearOfMonths().slice(1), f22('2025', HONEST)], period: '2025' },
    'the front page alone': under({ 18: 1_000_000 }),
  },
};
