import { addDays, weekdayOf } from '../../../lib/domain/calendar-date.ts';
import { addMonths } from '../../../lib/domain/period.ts';
import { buildParameters } from '../../../server/tax/index.ts';
import { above, scaled } from './model.ts';

const { tables } = buildParameters();
const holidays = new Set(tables.holidays.map(([date]) => date));
const values = { utm: new Map(tables.utm), ipc: new Map(tables.ipc), interest: new Map(tables.interest) };

/** The tables that ran out since it was last cleared. */
export const ranOut = new Set<string>();

export function lookUp(table: keyof typeof values, month: string): number {
  if (!values[table].has(month)) ranOut.add(table);
  return values[table].get(month) ?? tables[table].at(-1)[1];
}

export function deadlineOf(period: string, day20?: boolean | null): string {
  let day = `${addMonths(period, 1)}-${day20 === false ? 12 : 20}`;
  while ([0, 6].includes(weekdayOf(day)) || holidays.has(day) || day.endsWith('12-31')) day = addDays(day, 1);
  return day;
}

export const day28Of = (period: string): string => `${addMonths(period, 1)}-28`;

export const indexInto = (period: string, pesos: number): number =>
  pesos && scaled(scaled(pesos, 100, lookUp('utm', period)), lookUp('utm', addMonths(period, 1)), 100);

export const carryTolerance = (period: string): number => lookUp('utm', addMonths(period, 1)) / 100;

export const aboveCarried = (difference: number, period: string): number =>
  difference > 0 ? above(difference, carryTolerance(period)) : 0;

/** With no UTM for the month, a rise that it could explain is accepted. */
export function overCarried(claimed: number, allowed: number, period: string): number {
  const excess = aboveCarried(claimed - allowed, period);
  return values.utm.has(addMonths(period, 1)) ? excess : above(excess, scaled(allowed, 25, 1000));
}
