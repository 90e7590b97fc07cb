import { expect, test } from 'vitest';
import { type Codes, withTotals } from '../../server/tax/engine/form.ts';
import { F29, LINES } from '../../server/tax/forms/f29/lines.ts';
import { APRIL, doc, f29, JULY, JUNE, MARCH, MAY, note, purchases, run, sales, summary, taxed } from './records.ts';
import { fees, payroll } from './withholding-records.ts';

const PERIODS = [MARCH, APRIL, MAY, JUNE, JULY];
const STEP = 50_000;

/** A trader with something to pay in every block of the form, and every record in hand. */
const recordsOf = (period: string) => [
  sales(
    period,
    doc(1_900_000, taxed(25, 400_000)),
    doc(950_000, taxed(19, 300_000)),
    doc(190_000, taxed(23, 150_000)),
    doc(190_000, taxed(44, 150_000)),
    doc(190_000, taxed(14, 150_000)),
    note(190_000),
  ),
  summary(period, [{ count: 5 }, { type: 61 }, { type: 39, net: 1_000_000, vat: 190_000 }]),
  purchases(period, doc(570_000, taxed(25, 100_000)), doc(190_000, { type: 46, retainedVat: 190_000 })),
  fees(period, 120_000),
  payroll(period, 130_000, 110_000),
];

const HONEST: Codes = {
  ...{ 502: 3_420_000, 111: 190_000, 510: 190_000, 520: 760_000, 563: 18_000_000, 115: 2 },
  ...{ 32: 400_000, 33: 100_000, 555: 300_000, 113: 150_000, 522: 150_000, 597: 150_000, 39: 190_000 },
  ...{ 151: 120_000, 48: 130_000, 49: 110_000 },
};

const honest = withTotals(F29, HONEST);

/** What a return leaves to pay, now or once its balances are used. */
const paidBy = (codes: Codes): number =>
  codes[547] - LINES.reduce((left, { carriedFrom }) => left + (codes[carriedFrom] ?? 0), 0);

function marksOf(changedIn: string, codes: Codes): string[] {
  const parts = PERIODS.flatMap((period) => [...recordsOf(period), f29(period, period === changedIn ? codes : honest)]);
  const { findings, unchecked, coverage } = run({ parts, profile: { startOfActivities: '2026-03-01' } });
  return [
    ...findings.map(({ key }) => key),
    ...unchecked.map(({ code }) => code),
    ...coverage.flatMap(({ notes }) => notes),
  ];
}

/** Each way to change one line, with the totals that follow from it, that pays less. */
const cheaper = LINES.flatMap(({ code, unit }) => {
  const value = honest[code] ?? 0;
  const values = unit === 'tick' ? [1] : unit === 'percent' ? [value / 2, 0] : [value + STEP, value - STEP, 0];
  return values
    .map((changed) => ({ code, changed, codes: withTotals(F29, HONEST, { [code]: changed }) }))
    .filter(({ codes }) => paidBy(codes) < paidBy(honest) || codes[91] < honest[91]);
});

test.each([MARCH, MAY, JULY])(
  'no line of the return of %s pays less without a finding, a doubt or an unchecked amount',
  (period) => {
    const before = marksOf(period, honest);
    expect(before.filter((mark) => !/^(folio-gaps|supplier-|circular|possible-duplicate)/.test(mark))).toEqual([]);
    expect(new Set(cheaper.map(({ code }) => code)).size).toBeGreaterThan(130);
    const unmarked = cheaper.filter(({ codes }) => marksOf(period, codes).every((mark) => before.includes(mark)));
    expect(unmarked.map(({ code, changed }) => `${code} = ${changed}`)).toEqual([]);
  },
);
