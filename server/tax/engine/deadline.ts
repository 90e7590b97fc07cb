import { addDays, type CalendarDate, dayOfPeriod, weekdayOf } from '../../../lib/domain/calendar-date.ts';
import { addMonths, type Period, periodYear } from '../../../lib/domain/period.ts';
import { isHoliday, type Parameters } from './parameters/parameters.ts';

const isClosed = (date: CalendarDate, parameters: Parameters): boolean =>
  weekdayOf(date) % 6 === 0 || date.endsWith('-12-31') || isHoliday(date, parameters);

/** The 20th of the next month, or the 12th where `day20` is known to be false, moved on to a business day. */
export function f29Deadline(period: Period, day20: boolean | null | undefined, parameters: Parameters): CalendarDate {
  let date = dayOfPeriod(addMonths(period, 1), day20 === false ? 12 : 20);
  while (isClosed(date, parameters)) date = addDays(date, 1);
  return date;
}

/** Postponed IVA is due with the return of two months later (DL 825 art. 64). */
export const postponedDeadline = (
  period: Period,
  day20: boolean | null | undefined,
  parameters: Parameters,
): CalendarDate => f29Deadline(addMonths(period, 2), day20, parameters);

/** The deadline of a return with nothing to pay. The SII moves it for no holiday. */
export const noPaymentDeadline = (period: Period): CalendarDate => dayOfPeriod(addMonths(period, 1), 28);

/** Código Tributario art. 200: three years, or six where no return was filed. */
export const prescriptionDate = (deadline: CalendarDate, returnMissing: boolean): CalendarDate =>
  `${periodYear(deadline) + (returnMissing ? 6 : 3)}${deadline.slice(4).replace('-02-29', '-02-28')}`;
