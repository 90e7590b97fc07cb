import type { CalendarDate } from '../../../../lib/domain/calendar-date.ts';
import { SWORN_SUBJECTS, type SwornReturn } from '../../../../lib/domain/yearly-returns.ts';

/** LIR art. 69. */
export const f22Deadline = (year: number): CalendarDate => `${year + 1}-04-30`;

/** By year of income. The SII sets them anew each year: those of 2027 are from Res. Ex. 135 of 2026. */
const SWORN_DEADLINES: Record<number, Record<SwornReturn, CalendarDate>> = {
  2026: { 1887: '2027-03-29', 1879: '2027-03-29', 1947: '2027-03-29', 1948: '2027-03-29' },
};

/** Null where Sereno does not know that year's. A sole trader files 1947 and 1948 with the F22. */
export const swornDeadline = (form: SwornReturn, year: number, individual: boolean): CalendarDate | null =>
  individual && (form === '1947' || form === '1948') ? f22Deadline(year) : (SWORN_DEADLINES[year]?.[form] ?? null);

export function yearlyDeadlines(year: number): { title: string; date: CalendarDate; description: string }[] {
  const sworn = (['1879', '1887'] as const).flatMap((form) => {
    const date = swornDeadline(form, year, false);
    return date
      ? { title: `Declaración jurada ${form}`, date, description: `${SWORN_SUBJECTS[form]} de ${year}.` }
      : [];
  });
  const description = `Renta de ${year}. Es el plazo legal: confirma el calendario que publique el SII.`;
  return [...sworn, { title: `F22 del año tributario ${year + 1}`, date: f22Deadline(year), description }];
}
