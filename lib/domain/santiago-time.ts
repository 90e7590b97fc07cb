import { type CalendarDate, formatDate } from './calendar-date.ts';

export const SANTIAGO = 'America/Santiago';

let clockFormat: Intl.DateTimeFormat | undefined;

/** What the calendar and the clock show in Santiago at an instant. */
export function santiagoTime(instant: Date | string): { date: CalendarDate; time: string } {
  clockFormat ??= new Intl.DateTimeFormat('en-US', {
    timeZone: SANTIAGO,
    hourCycle: 'h23',
    year: 'numeric',
    month: '2-digit',
    day: '2-digit',
    hour: '2-digit',
    minute: '2-digit',
  });
  const part = Object.fromEntries(clockFormat.formatToParts(new Date(instant)).map(({ type, value }) => [type, value]));
  return { date: `${part.year}-${part.month}-${part.day}`, time: `${part.hour}:${part.minute}` };
}

export const santiagoDate = (instant: Date | string): CalendarDate => santiagoTime(instant).date;

/** `31-08-2026 22:30`. */
export function formatInstant(instant: Date | string): string {
  const { date, time } = santiagoTime(instant);
  return `${formatDate(date)} ${time}`;
}
