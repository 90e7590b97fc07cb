import {
  addDays,
  type CalendarDate,
  isCalendarDate,
  lastDayOf,
  periodOf,
  weekdayOf,
} from '../../../lib/domain/calendar-date.ts';
import type { NoticeKind } from '../../../lib/domain/notices.ts';
import { addMonths } from '../../../lib/domain/period.ts';
import { isHoliday, type Parameters } from '../parameters/parameters.ts';

const SUNDAY = 0;
const SATURDAY = 6;
const DAYS_TO_CLAIM = 90;

function nextOpenDay(from: CalendarDate, closedOn: number[], parameters: Parameters): CalendarDate {
  let date = from;
  while (closedOn.includes(weekdayOf(date)) || isHoliday(date, parameters)) date = addDays(date, 1);
  return date;
}

/** Código Tributario art. 63. Before the SII, a term that ends on a Saturday, Sunday or holiday runs on (art. 10). */
function monthAfter(date: CalendarDate, parameters: Parameters): CalendarDate {
  const month = addMonths(periodOf(date), 1);
  const sameDay = month + date.slice(7);
  return nextOpenDay(isCalendarDate(sameDay) ? sameDay : lastDayOf(month), [SATURDAY, SUNDAY], parameters);
}

/** Código Tributario art. 124. Before a court, Saturdays count (art. 131). */
function claimDeadline(date: CalendarDate, parameters: Parameters): CalendarDate {
  let last = date;
  for (let day = 0; day < DAYS_TO_CLAIM; day++) last = nextOpenDay(addDays(last, 1), [SUNDAY], parameters);
  return last;
}

/** The last day to answer an act notified on `date`; null where its kind sets no term. */
export function answerDeadline(kind: NoticeKind, date: CalendarDate, parameters: Parameters): CalendarDate | null {
  if (kind === 'citacion') return monthAfter(date, parameters);
  return kind === 'formal' || kind === 'letter' ? null : claimDeadline(date, parameters);
}
