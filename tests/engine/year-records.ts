import { periodRange } from '../../lib/domain/period.ts';
import { withTotals } from '../../server/tax/engine/form.ts';
import { f22Of, givenTotals } from '../../server/tax/forms/f22/lines.ts';
import { buildParameters } from '../../server/tax/index.ts';
import type { Sourced, TaxReturn } from '../../server/tax/records/parts.ts';
import { type Codes, month, origin } from './records.ts';

export const formOf = (year: number) => f22Of({ year, parameters: buildParameters(), individual: false });

export const returnOf = (period: string, codes: Codes, rest: Partial<TaxReturn> = {}): Sourced => ({
  kind: 'f22',
  period,
  returns: [
    {
      ...{ folio: '300', filedOn: `${Number(period) + 1}-04-24`, originalFiledOn: null, isCorrection: null },
      ...{ codes, lines: {}, doubt: null, ...rest },
    },
  ],
  line: 2,
  origin: origin('f22.csv'),
});

/** An F22 whose totals follow from its codes. */
export function f22(period: string, given: Codes, rest: Partial<TaxReturn> = {}): Sourced {
  const { 39: _indexation, ...alone } = givenTotals(given);
  const codes = Object.entries(withTotals(formOf(Number(period)), given, alone)).filter(([, value]) => value !== 0);
  return returnOf(period, Object.fromEntries(codes), rest);
}

export const noF22 = (period: string, obtainedOn: string | null = null): Sourced => ({
  kind: 'f22',
  period,
  returns: [],
  line: 2,
  origin: origin('carpeta.pdf', obtainedOn),
});

/** Each month sells $10.000.000, buys $4.000.000, and pays $12.500 of PPM. */
export const yearOfMonths = (year = 2025, codes: Record<string, Codes> = {}, sold = 10_000_000): Sourced[][] =>
  periodRange(`${year}-01`, `${year}-12`).map((period) =>
    month(period, sold * 0.19, 760_000, { 563: sold, 115: 0.125, 62: sold / 800, ...codes[period] }),
  );

/** Those twelve PPM of 2025, each by the SII's factor of the month after its own. */
export const INDEXED_PPM = [1026, 1022, 1016, 1014, 1012, 1017, 1008, 1007, 1003, 1003, 1000, 1000].reduce(
  (total, factor) => total + Math.round(12.5 * factor),
  0,
);

/** The honest F22 of that year, with $30.000.000 of wages. */
export const HONEST: Codes = {
  1400: 120_000_000,
  1588: INDEXED_PPM - 150_000,
  1409: 48_000_000,
  1411: 30_000_000,
  1904: INDEXED_PPM,
};

export const filedYear = (changes: Codes = {}, ...more: Sourced[]) => ({
  parts: [...yearOfMonths(), f22('2025', { ...HONEST, ...changes }), ...more],
  period: '2025',
});
