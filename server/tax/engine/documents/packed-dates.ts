import { type Period, periodMonth, periodYear } from '../../../../lib/domain/period.ts';

/** Months since year 0 of a date packed as `20260504`. */
export const monthNumber = (packed: number): number =>
  Math.floor(packed / 10_000) * 12 + (Math.floor(packed / 100) % 100) - 1;

export const periodNumber = (period: Period): number => periodYear(period) * 12 + periodMonth(period) - 1;

/** The same day some months on. It may not exist, as 31 February, and still compares rightly with real dates. */
export function monthsAfter(packed: number, months: number): number {
  const month = monthNumber(packed) + months;
  return Math.floor(month / 12) * 10_000 + ((month % 12) + 1) * 100 + (packed % 100);
}
