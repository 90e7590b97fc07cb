import { addDays, daysBetween, periodOf } from '../../../lib/domain/calendar-date.ts';
import { addMonths, monthsBetween } from '../../../lib/domain/period.ts';
import { type Charges, scaled, sum } from './model.ts';
import { lookUp } from './tables.ts';

export const PARTS = ['tax', 'indexation', 'interest', 'fines'] as const;

export function chargesOf(part: (name: (typeof PARTS)[number]) => number): Charges {
  const [tax, indexation, interest, fines] = PARTS.map(part);
  return { tax, indexation, interest, fines, total: tax + indexation + interest + fines };
}

export const addCharges = (all: Charges[]): Charges => chargesOf((name) => sum(all, (charges) => charges[name]));

/** Σ days × annual rate, in hundredths of a percent. */
function rateDays(deadline: string, paidOn: string): number {
  let total = 0;
  for (let day = addDays(deadline, 1); day <= paidOn; ) {
    const semester = `${day.slice(0, 4)}-${day.slice(5, 7) < '07' ? '01' : '07'}`;
    const next = [`${addMonths(semester, 6)}-01`, addDays(paidOn, 1)].sort()[0];
    total += daysBetween(day, next) * Math.round(lookUp('interest', semester) * 100);
    day = next;
  }
  return total;
}

export function surcharged(tax: number, period: string, deadline: string, paidOn: string, audit = false): Charges {
  if (tax === 0 || paidOn <= deadline) return chargesOf((name) => (name === 'tax' ? tax : 0));
  const [due, paid] = [addMonths(period, 1), periodOf(paidOn)];
  const ratio = lookUp('ipc', addMonths(paid, -2)) / lookUp('ipc', addMonths(due, -2));
  const indexation = scaled(tax, Math.max(0, Math.round((ratio - 1) * 1000)), 1000);
  const interest =
    paidOn < '2025-01-01'
      ? scaled(tax + indexation, 15 * (monthsBetween(due, paid) + 1), 1000)
      : scaled(tax + indexation, rateDays(deadline, paidOn), 360 * 10_000);
  const growth = 2 * monthsBetween(due, paid);
  const fines = scaled(tax + indexation, audit ? Math.min(60, 20 + growth) : Math.min(30, 10 + growth), 100);
  return chargesOf((name) => ({ tax, indexation, interest, fines })[name]);
}
