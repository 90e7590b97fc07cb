import { periodOf } from '../../lib/domain/calendar-date.ts';
import { addMonths } from '../../lib/domain/period.ts';

/** The day on which every server and command of the tests starts, whatever the real one. */
export const TODAY = '2026-12-15';

export const monthsAgo = (months: number) => addMonths(periodOf(TODAY), -months);

/** The setting under which Sereno's clock reads `time` now, and runs on. A bare date is its midday in Santiago. */
export function clockAt(time: string) {
  const instant = Date.parse(time.includes('T') ? time : `${time}T12:00-03:00`);
  return { SERENO_CLOCK_OFFSET_MS: String(instant - Date.now()) };
}

export const DEFAULT_CLOCK = clockAt(TODAY);
