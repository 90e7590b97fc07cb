import type { CalendarDate } from '../../../lib/domain/calendar-date.ts';

export interface YearlyDeadline {
  /** The year that is declared. */
  year: number;
  title: string;
  date: CalendarDate;
  description: string;
}

/** The SII sets the sworn returns' dates each year: those of 2027 are from Res. Ex. 135 of 2026. The F22 is due in April (LIR art. 69). */
export const YEARLY_DEADLINES: readonly YearlyDeadline[] = [
  {
    year: 2026,
    title: 'Declaración jurada 1879',
    date: '2027-03-29',
    description: 'Honorarios retenidos en 2026. Suele bastar el registro que el SII forma con las boletas.',
  },
  { year: 2026, title: 'Declaración jurada 1887', date: '2027-03-29', description: 'Sueldos pagados en 2026.' },
  {
    year: 2026,
    title: 'F22 del año tributario 2027',
    date: '2027-04-30',
    description: 'Renta de 2026. Es el plazo legal: confirma el calendario que publique el SII.',
  },
];
