import { existsSync, readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { addMonths } from '../../lib/domain/period.ts';
import { finePercent, indexationThousandths } from '../../server/tax/engine/surcharges.ts';
import { buildParameters, interestRateOf, ipcOf, isHoliday, ufOf, utmOf } from '../../server/tax/index.ts';
import { tallyLeadingDigits, testDigits } from '../../server/tax/taxes/iva/rules/benford.ts';

const DATA = new URL('../../../shared/data/', import.meta.url);

function rowsOf(name: string): string[][] {
  const bytes = readFileSync(new URL(name, DATA));
  const text = String(name.endsWith('.gz') ? gunzipSync(bytes) : bytes);
  return text
    .trim()
    .split(/\r?\n/)
    .slice(1)
    .map((line) => line.split(','));
}

const amountsOf = (name: string) => rowsOf(name).map(([amount]) => Number(amount));

function digitsOf(amounts: number[], length: 1 | 2) {
  const tally = new Float64Array(100);
  tallyLeadingDigits(tally, Float64Array.from(amounts));
  return testDigits(tally, length);
}

describe.skipIf(!existsSync(DATA))('against published data', () => {
  test("Nigrini's corporate payments above 0", () => {
    // In thousandths, so that amounts under 10 count as they do in the published figures.
    const amounts = amountsOf('benford-corporate-payments.csv.gz').map((amount) => Math.round(amount * 1000));
    const { amounts: count, mad, bins } = digitsOf(amounts, 2);
    expect(count).toBe(185_083);
    expect(mad).toBeCloseTo(0.002336614, 8);
    const gaps = bins.map(({ digits, observed, expected }) => [
      digits,
      Number(Math.abs(observed - expected).toFixed(2)),
    ]);
    expect(gaps.sort((a, b) => b[1] - a[1]).slice(0, 5)).toEqual([
      [50, 5938.25],
      [11, 3331.98],
      [10, 2811.92],
      [14, 1043.68],
      [98, 889.95],
    ]);
  });

  test("Nigrini's corporate payments of 10 or more", () => {
    const amounts = amountsOf('benford-corporate-payments.csv.gz');
    expect(digitsOf(amounts, 1).amounts).toBe(177_763);
    expect(digitsOf(amounts, 1).mad).toBeCloseTo(0.01464, 5);
    expect(digitsOf(amounts, 2).mad).toBeCloseTo(0.00243, 5);
  });

  test("Nigrini's census of 2009", () => {
    const { amounts, chiSquared, mad } = digitsOf(amountsOf('benford-census-2009.csv'), 2);
    expect(amounts).toBe(19_482);
    expect(chiSquared).toBeCloseTo(107.94, 2);
    expect(mad).toBeCloseTo(0.00062, 5);
  });

  test('every row of Circular 30 of 2020', () => {
    for (const [due, paid, dueIndex, paidIndex, rise, , , fine, auditFine] of rowsOf('circular-30-2020-vectors.csv')) {
      const index = (month: string, value: string) =>
        ({ table: 'ipc', key: addMonths(month, -2), value: Number(value), source: 'Circular 30' }) as const;
      const parameters = buildParameters([index(due, dueIndex), index(paid, paidIndex)]);
      expect(indexationThousandths(due, paid, parameters) / 10).toBe(Number(rise));
      expect([finePercent(due, paid, 'voluntary'), finePercent(due, paid, 'audit')]).toEqual([
        Number(fine),
        Number(auditFine),
      ]);
    }
  });

  test('the shipped tables', () => {
    const parameters = buildParameters();
    for (const [month, utm, , , , ipc, uf] of rowsOf('indicators-monthly.csv')) {
      expect(utmOf(month, parameters)).toBe(Number(utm));
      if (ipc) expect(ipcOf(month, parameters)).toBe(Number(ipc));
      if (uf) expect(ufOf(month, parameters)).toBe(Number(uf));
    }
    for (const [from, , , annual] of rowsOf('interest-art53-semesters.csv').filter(([from]) => from >= '2003'))
      expect(interestRateOf(from.slice(0, 7), parameters)).toBe(Number(annual));
    for (const [date] of rowsOf('holidays-cl.csv')) expect(isHoliday(date, parameters)).toBe(true);
  });
});
