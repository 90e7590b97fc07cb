import { addDays, type CalendarDate, weekdayOf } from '../../../lib/domain/calendar-date.ts';
import { type Period, periodYear } from '../../../lib/domain/period.ts';
import type { Rut } from '../../../lib/domain/rut.ts';
import { isHoliday, type Parameters } from '../parameters/parameters.ts';
import type { Codes } from './form.ts';

/** One return as it was filed, and where each of its codes was read. */
export interface Filed {
  period: Period;
  codes: Codes;
  lines: Readonly<Record<string, number>>;
  origin: { name: string };
}

/** What one return covers: a month, `2026-05`, or a year, `2026`. */
export interface TaxPeriod {
  period: Period;
  /** The last return filed; null too where it may be misread, so that it raises no debt. */
  declared: Filed | null;
  deadline: CalendarDate;
  prescribesOn: CalendarDate;
  prescribed: boolean;
}

const isClosed = (date: CalendarDate, parameters: Parameters): boolean =>
  weekdayOf(date) % 6 === 0 || date.endsWith('-12-31') || isHoliday(date, parameters);

export const businessDayFrom = (date: CalendarDate, parameters: Parameters): CalendarDate =>
  isClosed(date, parameters) ? businessDayFrom(addDays(date, 1), parameters) : date;

/** Código Tributario art. 200: three years, or six where no return was filed. */
export const prescriptionDate = (deadline: CalendarDate, returnMissing: boolean): CalendarDate =>
  `${periodYear(deadline) + (returnMissing ? 6 : 3)}${deadline.slice(4).replace('-02-29', '-02-28')}`;

/** Whom an assessment is of, and when. */
export interface Cutoff {
  rut: Rut;
  asOf: CalendarDate;
  /** Notes the keys that its tables lacked. */
  parameters: Required<Parameters>;
}
