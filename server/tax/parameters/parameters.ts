import type { ParameterTable, ParameterValue } from '../../../lib/contracts/parameters.ts';
import type { CalendarDate } from '../../../lib/domain/calendar-date.ts';
import { addMonths, type Period, periodMonth, periodYear, toPeriod } from '../../../lib/domain/period.ts';
import { scale } from '../rounding.ts';
import { type Entry, TABLE_NAMES, TABLES } from './definitions.ts';

/** The months whose IPC was derived from the UTM. */
export type DerivedMonths = { derivedIpc?: readonly Period[] };

/** Plain data, so that it can be sent to a worker thread. Each table is sorted by key. */
export interface Parameters {
  tables: Record<ParameterTable, readonly Entry[]>;
  /** Where present, look-ups note here the first key that each table lacked. */
  lacking?: Map<ParameterTable, string>;
}

const byKey = ([a]: Entry, [b]: Entry) => (a < b ? -1 : 1);

/** The UTM of a month is that of the month before, raised by the IPC's change two months earlier, to 0.1%. */
function ipcFromUtm(ipc: readonly Entry[], utm: readonly Entry[]): Entry[] {
  const indices = new Map(ipc);
  const derived: Entry[] = [];
  for (const [place, [month, value]] of utm.entries()) {
    const key = addMonths(month, -2);
    if (indices.has(key)) continue;
    const [monthBefore, valueBefore] = utm[place - 1] ?? [];
    const indexBefore = indices.get(addMonths(key, -1));
    if (monthBefore !== addMonths(month, -1) || !valueBefore || !indexBefore) continue;
    const index = Number(((indexBefore * scale(1000, Math.round(value), Math.round(valueBefore))) / 1000).toFixed(4));
    indices.set(key, index);
    derived.push([key, index]);
  }
  return derived;
}

/** The shipped tables with an admin's values laid over them; of two values for one key, the later counts. */
export function buildParameters(added: readonly ParameterValue[] = []): Parameters & DerivedMonths {
  const stated = TABLE_NAMES.map((table) => {
    const values = new Map(TABLES[table].entries);
    for (const entry of added) if (entry.table === table) values.set(entry.key, entry.value);
    return [table, [...values].sort(byKey)];
  });
  const tables: Parameters['tables'] = Object.fromEntries(stated);
  const derived = ipcFromUtm(tables.ipc, tables.utm);
  return {
    tables: { ...tables, ipc: [...tables.ipc, ...derived].sort(byKey) },
    derivedIpc: derived.map(([key]) => key),
  };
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
