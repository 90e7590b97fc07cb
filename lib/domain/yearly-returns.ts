import { type CalendarDate, periodOf } from './calendar-date.ts';
import { addMonths, periodYear } from './period.ts';

/** Until April ends, the year at hand is the one being declared. */
export const yearAtHand = (today: CalendarDate): number => periodYear(addMonths(periodOf(today), -4));

/** The sworn returns that go before the F22. */
export const SWORN_RETURNS = ['1887', '1879', '1947', '1948'] as const;

export type SwornReturn = (typeof SWORN_RETURNS)[number];

export const SWORN_SUBJECTS: Record<SwornReturn, string> = {
  1887: 'Sueldos',
  1879: 'Honorarios',
  1947: 'Base y PPM de cada dueño',
  1948: 'Retiros y dividendos',
};
