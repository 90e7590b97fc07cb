import type { ParameterTable, ParameterValue } from '../../../../lib/contracts/parameters.ts';
import type { CalendarDate } from '../../../../lib/domain/calendar-date.ts';
import { type Period, periodMonth, periodYear, toPeriod } from '../../../../lib/domain/period.ts';
import { type Entry, TABLE_NAMES, TABLES } from './definitions.ts';

/** Plain data, so that it can be sent to a worker thread. Each table is sorted by key. */
export interface Parameters {
  tables: Record<ParameterTable, readonly Entry[]>;
  /** Where present, look-ups note here the first key that each table lacked. */
  lacking?: Map<ParameterTable, string>;
}

/** The shipped tables with an admin's values laid over them; of two values for one key, the later counts. */
export function buildParameters(added: readonly ParameterValue[] = []): Parameters {
  const tables = TABLE_NAMES.map((table) => {
    const values = new Map(TABLES[table].entries);
    for (const entry of added) if (entry.table === table) values.set(entry.key, entry.value);
    return [table, [...values].sort(([a], [b]) => (a < b ? -1 : 1))];
  });
  return { tables: Object.fromEntries(tables) };
}

/** The same tables, noting every key that they lack from now on. */
export const watched = ({ tables }: Parameters): Required<Parameters> => ({ tables, lacking: new Map() });

/** The entry in force at a key: its own, else the last before it, else the table's first. */
export function entryAt({ tables }: Parameters, table: ParameterTable, key: string): Entry {
  const entry = tables[table].findLast(([own]) => own <= key) ?? tables[table][0];
  if (!entry) throw new Error(`The table ${table} is empty`);
  return entry;
}

function noteLack({ lacking }: Parameters, table: ParameterTable, key: string): void {
  const noted = lacking?.get(table);
  if (noted === undefined || key < noted) lacking?.set(table, key);
}

function valueAt(parameters: Parameters, table: ParameterTable, key: string): number {
  const [found, value] = entryAt(parameters, table, key);
  if (found !== key) noteLack(parameters, table, key);
  return value;
}

export const semesterOf = (month: Period): Period => toPeriod(periodYear(month), periodMonth(month) > 6 ? 7 : 1);

export const utmOf = (month: Period, parameters: Parameters): number => Math.round(valueAt(parameters, 'utm', month));

export const ufOf = (month: Period, parameters: Parameters): number => valueAt(parameters, 'uf', month);

export const ipcOf = (month: Period, parameters: Parameters): number => valueAt(parameters, 'ipc', month);

/** The annual percent of the semester that holds this month. */
export const interestRateOf = (month: Period, parameters: Parameters): number =>
  valueAt(parameters, 'interest', semesterOf(month));

/** Percent. A rate holds until the next, so this table never runs out. */
export const vatRateOf = (month: Period, parameters: Parameters): number => entryAt(parameters, 'vat-rate', month)[1];

export function isHoliday(date: CalendarDate, parameters: Parameters): boolean {
  const [latest] = entryAt(parameters, 'holidays', date);
  if (!latest.startsWith(date.slice(0, 4))) noteLack(parameters, 'holidays', date.slice(0, 4));
  return latest === date;
}
