/** `value × numerator / denominator`, rounded half up. All three are integers, so no binary fraction can tip a half. */
export function scale(value: number, numerator: number, denominator: number): number {
  const doubled = 2 * value * numerator + denominator;
  if (Number.isSafeInteger(2 * value * numerator) && Number.isSafeInteger(doubled))
    return Math.floor(doubled / (2 * denominator));
  const divisor = 2n * toBigInt(denominator);
  const dividend = 2n * toBigInt(value) * toBigInt(numerator) + toBigInt(denominator);
  const quotient = dividend / divisor;
  return Number(dividend % divisor < 0n ? quotient - 1n : quotient);
}

const toBigInt = (value: number): bigint => BigInt(Math.round(value));

/** A figure of up to four decimals, such as a rate or an index, as a whole number of ten-thousandths. */
export const tenThousandths = (value: number): number => Math.round(value * 10_000);

/** `percent`% of an amount, rounded half up. */
export const percentOf = (amount: number, percent: number): number => scale(amount, tenThousandths(percent), 1_000_000);

/** A difference at or below its tolerance is nothing; above it, it counts whole. */
export const above = (difference: number, tolerance: number): number => (difference > tolerance ? difference : 0);

export function sum<Item>(items: readonly Item[], amountOf: (item: Item) => number): number {
  let total = 0;
  for (const item of items) total += amountOf(item);
  return total;
}
