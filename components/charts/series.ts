import { dayOfPeriod, periodOf } from '@/lib/domain/calendar-date';
import { addMonths, periodRange } from '@/lib/domain/period';
import { formatDecimal, formatInteger, formatPesos } from '@/lib/domain/pesos';

export interface Point {
  time: string;
  value: number;
}

/** Ascending and unique by time, and cut wherever a month is unknown, so that no line is drawn across a gap. */
export function monthRuns(points: Point[]): Point[][] {
  const unique = [...new Map(points.map((point) => [point.time, point])).values()];
  const runs: Point[][] = [];
  for (const point of unique.sort((a, b) => a.time.localeCompare(b.time))) {
    const run = runs.at(-1);
    const previous = run?.at(-1);
    if (run && previous && periodOf(point.time) <= addMonths(periodOf(previous.time), 1)) run.push(point);
    else runs.push([point]);
  }
  return runs;
}

/** The first day of every month from the earliest point to the latest. */
export function timelineOf(points: Point[]): string[] {
  const periods = points.map(({ time }) => periodOf(time)).sort();
  const [first, last] = [periods[0], periods.at(-1)];
  return first && last ? periodRange(first, last).map((period) => dayOfPeriod(period, 1)) : [];
}

/** Of the axis of values, in pixels. Its longest label fits. */
export const AXIS_WIDTH = 72;

export type Unit = 'pesos' | 'score' | 'count';

export interface Series {
  name: string;
  points: Point[];
}

/** The first line leads, and the others are dashed. */
export const colorOfLine = (index: number): string => (index === 0 ? '--color-primary' : '--color-level-high');

export const formatValue = (value: number, unit: Unit): string =>
  unit === 'pesos' ? formatPesos(value) : formatInteger(value);

/** Short enough for an axis: `$1,5 M` is a million and a half. */
export function formatAxisValue(value: number, unit: Unit): string {
  const millions = Math.abs(value) / 1e6;
  if (unit !== 'pesos' || millions < 1) return formatValue(value, unit);
  return `${value < 0 ? '-' : ''}$${formatDecimal(millions, 2).replace(/,?0*$/, '')} M`;
}
