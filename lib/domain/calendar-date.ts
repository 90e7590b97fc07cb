import { addMonths, formatPeriod, type Period } from './period.ts';

/** A day on the calendar, `2026-03-01`. It has no zone, and dates sort as text. */
export type CalendarDate = string;

const DAY_MS = 86_400_000;

const epochDay = (date: CalendarDate): number => Date.parse(`${date}T00:00:00Z`) / DAY_MS;

export const addDays = (date: CalendarDate, days: number): CalendarDate =>
  new Date((epochDay(date) + days) * DAY_MS).toISOString().slice(0, 10);

export const isCalendarDate = (text: string): boolean =>
  /^(?!0000)\d{4}-\d{2}-\d{2}$/.test(text) && !Number.isNaN(epochDay(text)) && addDays(text, 0) === text;

export const daysBetween = (from: CalendarDate, to: CalendarDate): number => epochDay(to) - epochDay(from);

/** 0 is Sunday. */
export const weekdayOf = (date: CalendarDate): number => new Date(epochDay(date) * DAY_MS).getUTCDay();

export const periodOf = (date: CalendarDate): Period => date.slice(0, 7);

export const dayOfPeriod = (period: Period, day: number): CalendarDate => `${period}-${String(day).padStart(2, '0')}`;

export const lastDayOf = (period: Period): CalendarDate => addDays(dayOfPeriod(addMonths(period, 1), 1), -1);

/** `01-03-2026`. */
export const formatDate = (date: CalendarDate): string => date.split('-').reverse().join('-');

/** `1 de marzo de 2026`. */
export const formatDateLong = (date: CalendarDate): string =>
  `${Number(date.slice(8))} de ${formatPeriod(periodOf(date))}`;
