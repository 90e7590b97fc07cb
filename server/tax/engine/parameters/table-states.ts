import type { ParameterList, ParameterTable, ParameterValue } from '../../../../lib/contracts/parameters.ts';
import { type CalendarDate, isCalendarDate, periodOf } from '../../../../lib/domain/calendar-date.ts';
import { addMonths, isPeriod, monthsBetween, type Period } from '../../../../lib/domain/period.ts';
import { formatDecimal } from '../../../../lib/domain/pesos.ts';
import { TABLE_NAMES, TABLES } from './definitions.ts';
import { NEXT_VALUES } from './next-values.ts';
import { buildParameters, type DerivedMonths, entryAt, type Parameters, semesterOf } from './parameters.ts';

export type TableState = Omit<ParameterList['tables'][number], 'added'>;

/** Whether an assessment in this month needs a value that the table lacks. No assessment needs the UF. */
function isExhausted(table: ParameterTable, month: Period, parameters: Parameters): boolean {
  const lacks = (key: string) => entryAt(parameters, table, key)[0] !== key;
  if (table === 'utm') return lacks(month);
  if (table === 'ipc') return lacks(addMonths(month, -2));
  if (table === 'interest') return lacks(semesterOf(month));
  return table === 'holidays' && !parameters.tables.holidays.some(([date]) => date.startsWith(month.slice(0, 4)));
}

export const tableStates = (parameters: Parameters & DerivedMonths, today: CalendarDate): TableState[] =>
  TABLE_NAMES.map((table) => {
    const { title, source, step } = TABLES[table];
    const [lastKey, lastValue] = entryAt(parameters, table, '9999');
    const nextKey = step ? addMonths(lastKey, step) : null;
    const exhausted = isExhausted(table, periodOf(today), parameters);
    const next = NEXT_VALUES[table]?.(lastKey) ?? null;
    const stalled = next !== null && next.neededOn <= today;
    const derived = table === 'ipc' && Boolean(parameters.derivedIpc?.includes(lastKey));
    return { table, title, source, lastKey, lastValue, nextKey, exhausted, next, stalled, derived };
  });

const formatValue = (value: number): string => formatDecimal(value, Number.isInteger(value) ? 0 : 2);

function keyProblem(table: ParameterTable, key: string): string | null {
  if (table === 'holidays')
    return isCalendarDate(key) ? null : 'El feriado debe ser una fecha con la forma AAAA-MM-DD.';
  if (!isPeriod(key)) return 'El mes debe tener la forma AAAA-MM.';
  if (table === 'interest' && semesterOf(key) !== key)
    return 'La tasa de interés es semestral: indica enero (AAAA-01) o julio (AAAA-07).';
  return null;
}

/** Why a value cannot be added, in Spanish; null if it can. */
export function parameterProblem(
  { table, key, value }: Pick<ParameterValue, 'table' | 'key' | 'value'>,
  parameters: Parameters = buildParameters(),
): string | null {
  const { title, range, drift } = TABLES[table];
  const [lowest, highest] = range;
  const wrongKey = keyProblem(table, key);
  if (wrongKey) return wrongKey;
  if (table === 'holidays') return value === 1 ? null : 'Un feriado se registra con el valor 1.';
  if (!(value >= lowest && value <= highest))
    return `El valor de ${title} debe estar entre ${formatValue(lowest)} y ${formatValue(highest)}.`;
  if (table === 'utm' && !Number.isInteger(value)) return 'La UTM se expresa en pesos enteros.';
  const [nearKey, near] = entryAt(parameters, table, key);
  const years = Math.max(1, Math.abs(monthsBetween(nearKey, key)) / 12);
  if (drift && Math.abs(value / near - 1) > drift * years)
    return `El valor ${formatValue(value)} se aleja demasiado del de ${nearKey} (${formatValue(near)}). Revisa la cifra.`;
  return null;
}
