import type { ParameterValue } from '../../../../lib/contracts/parameters.ts';
import { addDays, type CalendarDate, lastDayOf, periodOf } from '../../../../lib/domain/calendar-date.ts';
import { addMonths, type Period } from '../../../../lib/domain/period.ts';

export type Indicator = 'utm' | 'ipc' | 'uf';

export interface IndicatorPoint {
  fecha: string;
  valor: number;
}

const SOURCE = 'mindicador.cl';

/**
 * Each day is written as its midnight in some zone, in UTC: 03:00 or 04:00 for Santiago's. The nearest UTC midnight
 * is that day whatever the zone, where reading it on Santiago's clock would put a 00:00Z first of the month in the
 * month before.
 */
function dayOf({ fecha }: IndicatorPoint): CalendarDate {
  const day = fecha.slice(0, 10);
  return /T(1[3-9]|2\d):.*Z$/.test(fecha) ? addDays(day, 1) : day;
}

/** The values that follow a table's last one, with no gap. */
export function valuesAfter(
  table: Indicator,
  [lastKey, lastValue]: readonly [Period, number],
  series: readonly IndicatorPoint[],
): ParameterValue[] {
  const monthly = series.filter((point) => table !== 'uf' || dayOf(point) === lastDayOf(periodOf(dayOf(point))));
  const byMonth = new Map(monthly.map((point) => [periodOf(dayOf(point)), point.valor]));
  const values: ParameterValue[] = [];
  for (let key = addMonths(lastKey, 1); byMonth.has(key); key = addMonths(key, 1)) {
    const published = byMonth.get(key) ?? 0;
    if (table !== 'ipc') values.push({ table, key, value: published, source: SOURCE });
    else {
      // The service gives the month's change in percent, and the table holds the index.
      const index = (values.at(-1)?.value ?? lastValue) * (1 + published / 100);
      values.push({
        table,
        key,
        value: Number(index.toFixed(4)),
        source: `${SOURCE}, encadenando la variación mensual`,
      });
    }
  }
  return values;
}
