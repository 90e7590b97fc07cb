import { sum } from '../../rounding.ts';

/** How far some amounts' leading digits are from Benford's law. */
export interface DigitTest {
  amounts: number;
  /** Mean absolute deviation of the shares. */
  mad: number;
  chiSquared: number;
  bins: { digits: number; observed: number; expected: number }[];
}

/** Adds the amounts of 10 or more to a tally of first two digits, which has 100 places. */
export function tallyLeadingDigits(tally: Float64Array, amounts: Float64Array): void {
  for (let index = 0; index < amounts.length; index++) {
    const amount = amounts[index] ?? 0;
    if (amount < 10) continue;
    let unit = 1;
    while (amount >= unit * 100) unit *= 10;
    const digits = Math.floor(amount / unit);
    tally[digits] = (tally[digits] ?? 0) + 1;
  }
}

export function testDigits(tally: Float64Array, length: 1 | 2): DigitTest {
  const countOf = (from: number, to: number) => tally.subarray(from, to).reduce((total, count) => total + count, 0);
  const amounts = countOf(10, 100);
  const [first, width] = length === 1 ? [1, 10] : [10, 1];
  const bins = Array.from({ length: 9 * first }, (_, index) => {
    const digits = first + index;
    const observed = countOf(digits * width, (digits + 1) * width);
    return { digits, observed, expected: amounts * Math.log10(1 + 1 / digits) };
  });
  return {
    amounts,
    mad: sum(bins, ({ observed, expected }) => Math.abs(observed - expected)) / amounts / bins.length,
    chiSquared: sum(bins, ({ observed, expected }) => (observed - expected) ** 2 / expected),
    bins,
  };
}
