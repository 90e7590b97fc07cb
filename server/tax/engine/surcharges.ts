import type { Charges } from '../../../lib/contracts/assessment.ts';
import { addDays, type CalendarDate, daysBetween, lastDayOf, periodOf } from '../../../lib/domain/calendar-date.ts';
import { addMonths, monthsBetween, type Period } from '../../../lib/domain/period.ts';
import { percentOf, scale, sum, tenThousandths } from '../rounding.ts';
import { interestRateOf, ipcOf, isHoliday, type Parameters, semesterOf } from './parameters/parameters.ts';

/** Código Tributario art. 97 N°11, in percent. */
const FINES = { voluntary: { first: 10, cap: 30 }, audit: { first: 20, cap: 60 } };
const FINE_PER_MONTH = 2;

export type Discovery = keyof typeof FINES;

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

/** The IPC's rise between two months before each month, in thousandths (art. 53). */
export function indexationThousandths(dueMonth: Period, payMonth: Period, parameters: Parameters): number {
  if (payMonth <= dueMonth) return 0;
  const indexBefore = (month: Period) => tenThousandths(ipcOf(addMonths(month, -2), parameters));
  return Math.max(0, scale(1000, indexBefore(payMonth), indexBefore(dueMonth)) - 1000);
}

/** Simple interest on each day after the deadline, at its semester's rate over 360 (art. 53). */
export function interestOn(amount: number, deadline: CalendarDate, paidOn: CalendarDate, parameters: Parameters) {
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

export function finePercent(dueMonth: Period, payMonth: Period, discovery: Discovery): number {
  const { first, cap } = FINES[discovery];
  return Math.min(cap, first + FINE_PER_MONTH * monthsBetween(dueMonth, payMonth));
}

/** A period's tax with its surcharges, if paid on a date. The fine starts with the due month. */
export function withSurcharges(
  tax: number,
  { period, deadline, parameters }: { period: Period; deadline: CalendarDate; parameters: Parameters },
  paidOn: CalendarDate,
  discovery: Discovery = 'voluntary',
): Charges {
  if (tax <= 0 || periodOf(paidOn) <= period) return chargesOf(tax);
  // The deadline is only now relied on for pesos, so this is where a year with no known holidays gets noted.
  isHoliday(deadline, parameters);
  const [dueMonth, payMonth] = [addMonths(period, 1), periodOf(paidOn)];
  const indexation = scale(tax, indexationThousandths(dueMonth, payMonth, parameters), 1000);
  const adjusted = tax + indexation;
  const fines = percentOf(adjusted, finePercent(dueMonth, payMonth, discovery));
  return chargesOf(tax, indexation, interestOn(adjusted, deadline, paidOn, parameters), fines);
}
