import { addMonths, type Period, toPeriod } from '../../../../lib/domain/period.ts';
import type { Regime } from '../../../../lib/domain/taxpayer-profile.ts';
import { ipcOf, type Parameters, ufOf, utmOf } from '../../parameters/parameters.ts';
import { percentOf, scale, tenThousandths } from '../../rounding.ts';

// A year is always that of the income. Its F22 is filed in the next, which the SII calls the tax year.

/** Each from its first year, in percent. Leyes 21.256, 21.578 and 21.755; and 21.850, as write-ups give it. */
const TAX_RATES: Partial<Record<Regime, Record<number, number>>> = {
  'pro-pyme': { 0: 25, 2020: 10, 2024: 12.5, 2028: 15, 2029: 23 },
  general: { 0: 27, 2027: 25.5, 2028: 24, 2029: 23 },
};

export const taxRate = (regime: Regime, year: number): number =>
  Object.entries(TAX_RATES[regime] ?? {}).findLast(([since]) => Number(since) <= year)?.[1] ?? 0;

const rise = (from: Period, to: Period, parameters: Parameters): number =>
  Math.max(1000, scale(1000, tenThousandths(ipcOf(to, parameters)), tenThousandths(ipcOf(from, parameters))));

/** In thousandths: the IPC's rise from the month before a payment to November, never a fall (LIR arts. 75 and 95). */
export const yearEndFactor = (paidIn: Period, year: number, parameters: Parameters): number =>
  paidIn >= toPeriod(year, 12) ? 1000 : rise(addMonths(paidIn, -1), toPeriod(year, 11), parameters);

export const indexed = (pesos: number, factor: number): number => scale(pesos, factor, 1000);

/** In thousandths: what the balance gains from November to March (LIR art. 72). */
export const balanceIndexation = (year: number, parameters: Parameters): number =>
  rise(toPeriod(year, 11), toPeriod(year + 1, 3), parameters) - 1000;

/** At the UF of 31 December. */
export const ufInPesos = (uf: number, year: number, parameters: Parameters): number =>
  scale(uf, tenThousandths(ufOf(toPeriod(year, 12), parameters)), 10_000);

export const utaOf = (year: number, parameters: Parameters): number => 12 * utmOf(toPeriod(year, 12), parameters);

/** In UF. LIR art. 14 D N°1. */
export const PRO_PYME_LIMITS = { anyYear: 85_000, average: 75_000 };

const HIGHER_PPM_ABOVE_UF = 50_000;

/** 14 D N°3, each from its first month. Leyes 21.256, 21.578 and 21.755 halve it. */
const PRO_PYME_PPM = [
  ['2020-09', 0.125],
  ['2025-01', 0.25],
  ['2025-08', 0.125],
  ['2028-01', 0.25],
] as const;

/** Percent, by last year's sales. Null where the regime sets no rate. */
export function proPymePpmRate(regime: Regime | null, period: Period, salesUf: number): number | null {
  const higher = salesUf > HIGHER_PPM_ABOVE_UF;
  if (regime === 'pro-pyme-transparent') return higher ? 0.5 : 0.2;
  const rate = PRO_PYME_PPM.findLast(([since]) => since <= period)?.[1] ?? 0.25;
  return regime === 'pro-pyme' ? rate * (higher ? 2 : 1) : null;
}

const INCENTIVE_CAP_UF = 5000;

/** Half of what stayed invested, up to a cap (LIR art. 14 E). */
export const allowedIncentive = (invested: number, year: number, parameters: Parameters): number =>
  Math.min(percentOf(Math.max(0, invested), 50), ufInPesos(INCENTIVE_CAP_UF, year, parameters));

const ASSET_CREDIT_CAP_UTM = 500;

/** On new fixed assets, indexed to December, by the three-year average of sales (LIR art. 33 bis). */
export function assetCredit(assets: number, averageSalesUf: number, year: number, parameters: Parameters) {
  const percent = averageSalesUf > 100_000 ? 0 : Math.min(6, Math.max(4, (6 * (100_000 - averageSalesUf)) / 75_000));
  const cap = ASSET_CREDIT_CAP_UTM * utmOf(toPeriod(year, 12), parameters);
  return { percent, pesos: Math.min(cap, percentOf(Math.max(0, assets), percent)) };
}
