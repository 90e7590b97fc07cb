import type { Charges } from '../../../lib/contracts/assessment.ts';
import { addDays, type CalendarDate, daysBetween, lastDayOf, periodOf } from '../../../lib/domain/calendar-date.ts';
import { addMonths, monthsBetween, type Period } from '../../../lib/domain/period.ts';
import { interestRateOf, ipcOf, type Parameters, semesterOf } from '../parameters/parameters.ts';
import { type Discovery, FINE_SCALES } from '../parameters/tables.ts';
import { percentOf, scale, sum, tenThousandths } from '../rounding.ts';

export type Fine = keyof typeof FINE_SCALES | 'none';

export const chargesOf = (tax: number, indexation = 0, interest = 0, fines = 0): Charges => ({
  tax,
  indexation,
  interest,
  fines,
  total: tax + indexation + interest + fines,
});

export const addCharges = (all: readonly Charges[]): Charges =>
  chargesOf(
    sum(all, (each) => each.tax),
    sum(all, (each) => each.indexation),
    sum(all, (each) => each.interest),
    sum(all, (each) => each.fines),
  );

export const subtractCharges = (from: Charges, taken: Charges): Charges =>
  chargesOf(
    from.tax - taken.tax,
    from.indexation - taken.indexation,
    from.interest - taken.interest,
    from.fines - taken.fines,
  );

/** The IPC's rise between two months before each month, in thousandths (art. 53). */
export function indexationThousandths(dueMonth: Period, payMonth: Period, parameters: Parameters): number {
  if (payMonth <= dueMonth) return 0;
  const indexBefore = (month: Period) => tenThousandths(ipcOf(addMonths(month, -2), parameters));
  return Math.max(0, scale(1000, indexBefore(payMonth), indexBefore(dueMonth)) - 1000);
}

/** Until Ley 21.713, art. 53 charged this for each calendar month, the due month included. */
const MONTHLY_INTEREST = { percent: 1.5, paidUntil: '2024-12-31' };

/** Simple interest on each day after the deadline, at its semester's rate over 360 (art. 53). */
export function interestOn(amount: number, deadline: CalendarDate, paidOn: CalendarDate, parameters: Parameters) {
  if (paidOn <= MONTHLY_INTEREST.paidUntil)
    return percentOf(amount, MONTHLY_INTEREST.percent * (monthsBetween(periodOf(deadline), periodOf(paidOn)) + 1));
  let dayRates = 0;
  for (let counted = deadline; counted < paidOn; ) {
    const semester = semesterOf(periodOf(addDays(counted, 1)));
    const semesterEnd = lastDayOf(addMonths(semester, 5));
    const until = semesterEnd < paidOn ? semesterEnd : paidOn;
    dayRates += daysBetween(counted, until) * tenThousandths(interestRateOf(semester, parameters));
    counted = until;
  }
  return scale(amount, dayRates, 360 * 1_000_000);
}

export function finePercent(
  dueMonth: Period,
  payMonth: Period,
  discovery: Discovery,
  fine: Fine = 'collected',
): number {
  if (fine === 'none') return 0;
  const { first, perMonth, cap, grace } = FINE_SCALES[fine][discovery];
  return Math.min(cap, first + perMonth * Math.max(0, monthsBetween(dueMonth, payMonth) - grace));
}

/** Pesos of a tax with their surcharges, if paid on a date. None runs until the deadline has passed. */
export function withSurcharges(
  pesos: number,
  { fine, dueOn, parameters }: { fine?: Fine | undefined; dueOn: CalendarDate; parameters: Parameters },
  paidOn: CalendarDate,
  discovery: Discovery = 'voluntary',
): Charges {
  if (pesos <= 0 || paidOn <= dueOn) return chargesOf(pesos);
  const [dueMonth, payMonth] = [periodOf(dueOn), periodOf(paidOn)];
  const indexation = scale(pesos, indexationThousandths(dueMonth, payMonth, parameters), 1000);
  const adjusted = pesos + indexation;
  const fines = percentOf(adjusted, finePercent(dueMonth, payMonth, discovery, fine));
  return chargesOf(pesos, indexation, interestOn(adjusted, dueOn, paidOn, parameters), fines);
}
