import type { NextValue, ParameterList, ParameterTable, ParameterValue } from '../../../lib/contracts/parameters.ts';
import { type CalendarDate, isCalendarDate, periodOf } from '../../../lib/domain/calendar-date.ts';
import {
  addMonths,
  formatPeriod,
  formatSemester,
  isPeriod,
  monthsBetween,
  type Period,
} from '../../../lib/domain/period.ts';
import { formatDecimal } from '../../../lib/domain/pesos.ts';
import { TABLE_NAMES, TABLES } from './definitions.ts';
import { buildParameters, type DerivedMonths, entryAt, type Parameters, semesterOf } from './parameters.ts';

const SII_TABLES = 'https://www.sii.cl/valores_y_fechas';

/** The INE publishes a month's IPC by about the 8th of the next, and the UTM and the UF follow from it. */
const tenthOf = (month: Period) => `${month}-10`;

/** By the last key that the table has. A rate of IVA holds until a law changes it. */
const NEXT_VALUES: Record<ParameterTable, ((lastKey: string) => NextValue) | null> = {
  utm(last) {
    const month = addMonths(last, 1);
    return {
      label: formatPeriod(month),
      publishedBy: tenthOf(last),
      neededOn: `${month}-01`,
      publisher: 'el SII, en Valores y fechas',
      url: `${SII_TABLES}/utm/utm${month.slice(0, 4)}.htm`,
    };
  },
  ipc: (last) => ({
    label: formatPeriod(addMonths(last, 1)),
    publishedBy: tenthOf(addMonths(last, 2)),
    neededOn: `${addMonths(last, 3)}-01`,
    publisher: 'el Instituto Nacional de Estadísticas',
    url: 'https://www.ine.gob.cl',
    note: `Basta agregar la UTM de ${formatPeriod(addMonths(last, 3))}: Sereno deduce de ella el IPC.`,
  }),
  uf: (last) => ({
    label: formatPeriod(addMonths(last, 1)),
    publishedBy: tenthOf(addMonths(last, 1)),
    neededOn: `${addMonths(last, 2)}-01`,
    publisher: 'el Banco Central',
    url: 'https://www.bcentral.cl',
    note: 'La de diciembre fija los topes de la Renta y los límites Pro Pyme; mientras falte, se usa la última.',
  }),
  interest: (last) => ({
    label: formatSemester(addMonths(last, 6)),
    publishedBy: `${addMonths(last, 6)}-01`,
    neededOn: `${addMonths(last, 6)}-01`,
    publisher: 'el SII, en Valores y fechas',
    url: `${SII_TABLES}/otros_valores/tasa_interes_penal_diario.html`,
    note: 'Ninguna fuente en línea la trae: se agrega a mano, dos veces al año.',
  }),
  holidays(last) {
    const year = Number(last.slice(0, 4)) + 1;
    return {
      label: `el año ${year}`,
      publishedBy: `${year}-01-01`,
      neededOn: `${year}-01-01`,
      publisher: 'el Diario Oficial',
      url: 'https://www.diariooficial.interior.gob.cl',
    };
  },
  'vat-rate': null,
};

export type TableState = Omit<ParameterList['tables'][number], 'added'>;

/** Whether an assessment in this month needs a value that the table lacks. The UF only sets yearly limits. */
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
