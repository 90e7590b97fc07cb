import { type CalendarDate, periodOf } from '../domain/calendar-date.ts';
import { addMonths, type Period } from '../domain/period.ts';
import { santiagoDate } from '../domain/santiago-time.ts';

let aheadMs = 0;

export function noteServerTime(response: Response): void {
  const sentAt = Date.parse(response.headers.get('date') ?? '');
  if (sentAt) aheadMs = sentAt - Date.now();
}

/** By the clock of the server, which sets the deadlines; by this computer's until it has answered. */
export const today = (): CalendarDate => santiagoDate(new Date(Date.now() + aheadMs));

/** The month whose F29 is being prepared. */
export const lastMonth = (): Period => addMonths(periodOf(today()), -1);
