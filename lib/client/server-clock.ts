import type { CalendarDate } from '../domain/calendar-date.ts';
import { santiagoDate } from '../domain/santiago-time.ts';

let aheadMs = 0;

export function noteServerTime(response: Response): void {
  const sentAt = Date.parse(response.headers.get('date') ?? '');
  if (sentAt) aheadMs = sentAt - Date.now();
}

/** By the clock of the server, which sets the deadlines; by this computer's until it has answered. */
export const today = (): CalendarDate => santiagoDate(new Date(Date.now() + aheadMs));
