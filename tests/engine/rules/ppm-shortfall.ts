import { periodRange } from '../../../lib/domain/period.ts';
import { APRIL, type Codes, doc, f29, JUNE, MARCH, MAY, month, sales } from '../records.ts';
import type { RuleCases } from '../rule-cases.ts';

// Net sales are 10,000,000, and 0.25% of them 25,000.
const paying = (paid: number, rest: Codes = {}) => [
  month(MAY, 1_900_000, 0, { 563: 10_000_000, 115: 0.25, 62: paid, ...rest }),
];
const basedOn = (base: number, since = '2025-12') =>
  periodRange(since, MAY).map((period) => month(period, 1_900_000, 0, { 563: base, 115: 1, 62: base / 100 }));

/** May as given, between two months that pay 1% of their sales. */
const among = (may: Codes, periods = [APRIL, MAY, JUNE]) =>
  periods.map((period, at) => month(period, 1_900_000, 0, at === 1 ? may : { 563: 10_000_000, 115: 1, 62: 100_000 }));

export const cases: RuleCases = {
  clear: {
    'a rate that falls in April': {
      parts: among({ 563: 10_000_000, 115: 0.5, 62: 50_000 }, [MARCH, APRIL]),
      period: APRIL,
    },
    'in full': { parts: paying(25_000) },
    'net of its credit': { parts: paying(10_000, { 68: 15_000 }) },
    'a low base for five months': { parts: basedOn(1_000_000, '2026-01') },
    'a low base where the profile says that none is paid': { parts: basedOn(1_000_000), profile: { paysNoPpm: true } },
  },
  flagged: {
    'one low base among equal ones': {
      parts: among({ 563: 6_000_000, 115: 1, 62: 60_000 }),
      amount: 40_000,
      class: 'signal',
    },
    'none between months that pay it': { parts: among({}), amount: 100_000, class: 'signal', says: 'ningún PPM' },
    'a rate that falls in May': {
      parts: among({ 563: 10_000_000, 115: 0.1, 62: 10_000 }),
      amount: 90_000,
      class: 'signal',
    },
    'exempt sales left out of code 142': {
      parts: [sales(MAY, doc(0, { type: 34, exempt: 800_000 })), f29(MAY, { 563: 800_000, 115: 1, 62: 8000 })],
      amount: 8000,
      class: 'signal',
      says: '142',
    },
    'too little': { parts: paying(10_000), amount: 15_000, says: '× 0,25%' },
    'beyond the cap of a suspension': { parts: paying(0, { 750: 1, 68: 15_000 }), amount: 10_000 },
    'a missing return, at the last rate': {
      parts: [month(APRIL, 1_900_000, 0, { 563: 10_000_000, 115: 1, 62: 100_000 }), month(MAY, 950_000, 0, 'none')],
      amount: 50_000,
      class: 'contingent',
    },
    'only the base is low': { parts: basedOn(5_000_000), amount: 300_000, class: 'signal', says: '50%' },
  },
  threshold: {
    '100 pesos': [{ parts: paying(24_900) }, { parts: paying(24_899), amount: 101 }],
    '75% of the sales': [
      { parts: basedOn(7_500_000) },
      { parts: basedOn(7_499_900), amount: 150_006, class: 'signal' },
    ],
  },
  missingData: { 'no return': { parts: [sales(MAY)] } },
  notApplicable: {
    'suspended for a loss': { parts: paying(0, { 30: 500_000 }) },
    'suspended with no cap': { parts: paying(0, { 750: 1 }) },
  },
};
