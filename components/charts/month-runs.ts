import { dayOfPeriod, periodOf } from '@/lib/domain/calendar-date';
import { addMonths, periodRange } from '@/lib/domain/period';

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
