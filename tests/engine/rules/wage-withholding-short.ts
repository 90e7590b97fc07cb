import { type Codes, f29, JULY, JUNE, MAY } from '../records.ts';
import type { RuleCases } from '../rule-cases.ts';
import { payroll } from '../withholding-records.ts';

const declaring = (may: Codes, june: Codes = {}) => [
  [payroll(MAY, 40_000, 9000), payroll(JUNE, 0), payroll(JULY, 0)],
  [f29(MAY, may), f29(JUNE, june), f29(JULY)],
];

export const cases: RuleCases = {
  clear: {
    'in codes 48 and 49': { parts: declaring({ 48: 40_000, 49: 9000 }) },
    'wages paid the next month': { parts: declaring({}, { 48: 40_000, 49: 9000 }) },
  },
  flagged: {
    'no book, and a month that skips it': {
      parts: [f29('2026-04', { 48: 9000 }), f29('2026-05'), f29('2026-06', { 48: 9000 })],
      amount: 0,
    },
    'the loan left out': { parts: declaring({ 48: 40_000 }), amount: 9000, says: 'faltan $9.000' },
  },
  threshold: { tolerance: [{ parts: declaring({ 48: 48_900 }) }, { parts: declaring({ 48: 48_899 }), amount: 101 }] },
  missingData: {
    'no book': { parts: [f29(MAY, { 48: 5000 })] },
    'a book with an unreadable row': { parts: [payroll(MAY, 5000, 0, 1), f29(MAY, { 48: 5000 })] },
  },
};
