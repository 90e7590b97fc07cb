import type { ParameterTable, ParameterValue } from '../../../lib/contracts/parameters.ts';
import { type CalendarDate, periodOf } from '../../../lib/domain/calendar-date.ts';
import { addMonths, formatPeriod, monthsBetween } from '../../../lib/domain/period.ts';
import { formatDecimal } from '../../../lib/domain/pesos.ts';
import { TABLES } from './definitions.ts';
import type { Parameters } from './parameters.ts';

type Added = Pick<ParameterValue, 'table' | 'key' | 'value'>;

/** `change`: the most that a step has moved the shipped series, rounded up. `ahead`: how many months early a value is known. */
const USUAL: Record<ParameterTable, { change: number; ahead: number }> = {
  utm: { change: 0.025, ahead: 1 },
  ipc: { change: 0.025, ahead: -1 },
  uf: { change: 0.025, ahead: 0 },
  interest: { change: 0.31, ahead: 1 },
  holidays: { change: 0, ahead: 24 },
  'vat-rate': { change: 0, ahead: 12 },
};

function dateDoubt({ table, key }: Added, { tables }: Parameters, today: CalendarDate): string | null {
  const month = key.slice(0, 7);
  const { step } = TABLES[table];
  const [lastKey = month] = tables[table].at(-1) ?? [];
  if (monthsBetween(periodOf(today), month) > USUAL[table].ahead)
    return `El valor de ${formatPeriod(month)} aún no debería estar publicado.`;
  if (step && month > addMonths(lastKey, step))
    return `El siguiente valor de la tabla es el de ${formatPeriod(addMonths(lastKey, step))}, no el de ${formatPeriod(month)}.`;
  if (monthsBetween(month, periodOf(today)) > 12 && !(step && key > lastKey))
    return `Es de ${formatPeriod(month)}, hace más de un año: cambiaría cálculos ya hechos.`;
  return null;
}

function valueDoubt({ table, key, value }: Added, { tables }: Parameters): string | null {
  const neighbours = [tables[table].findLast(([own]) => own < key), tables[table].find(([own]) => own > key)];
  for (const [nearKey, near] of neighbours.filter((entry) => entry !== undefined)) {
    const change = Math.abs(value / near - 1);
    if (change > USUAL[table].change)
      return `Difiere en un ${formatDecimal(change * 100, 1)} % del valor de ${formatPeriod(nearKey)}, mucho más de lo habitual.`;
  }
  return null;
}

/** Why a value that can be added may still be a slip, in Spanish; null if it looks ordinary. */
export const parameterDoubt = (added: Added, parameters: Parameters, today: CalendarDate): string | null =>
  [dateDoubt(added, parameters, today), valueDoubt(added, parameters)].filter(Boolean).join(' ') || null;
