import type { Monitoring, WorkspaceSettings } from '../../../../lib/contracts/workspace.ts';
import { addDays, type CalendarDate, weekdayOf } from '../../../../lib/domain/calendar-date.ts';
import { santiagoTime } from '../../../../lib/domain/santiago-time.ts';

/** In Santiago: before the working day, and clear of the midnight that summer time skips. */
const STARTS_AT = '06:00';

/** The day on which the turn that holds an instant began. A weekly turn begins on Monday. */
function turnOf(schedule: Monitoring, instant: Date): CalendarDate {
  const { date, time } = santiagoTime(instant);
  const day = time < STARTS_AT ? addDays(date, -1) : date;
  return schedule === 'weekly' ? addDays(day, -((weekdayOf(day) + 6) % 7)) : day;
}

/** However many turns were missed, one evaluation makes up for them. */
export const isDue = (schedule: Monitoring, last: Date | null, now: Date): boolean =>
  schedule !== 'off' && (last === null || turnOf(schedule, last) < turnOf(schedule, now));

export function nextMonitoring(
  schedule: Monitoring,
  last: Date | null,
  now: Date,
): WorkspaceSettings['nextMonitoring'] {
  if (schedule === 'off') return null;
  const date = addDays(turnOf(schedule, now), schedule === 'weekly' ? 7 : 1);
  return { due: isDue(schedule, last, now), date, time: STARTS_AT };
}
