import { type SQL, sql } from 'drizzle-orm';
import type { RiskSubject } from '../../../../lib/contracts/risk-subject.ts';
import type { Filing } from '../../../../lib/contracts/standing.ts';
import { type CalendarDate, lastDayOf, periodOf } from '../../../../lib/domain/calendar-date.ts';
import { addMonths, type Period } from '../../../../lib/domain/period.ts';
import { riskSubjects } from '../../../infra/database/schema/portfolio.ts';
import { type Standing, standings } from '../../../infra/database/schema/standings.ts';
import { buildParameters, f29Deadline } from '../../../tax/engine/index.ts';
import { closingPeriod, closingPeriodColumn, type FilingProfile, isActiveIn, type returnColumns } from './returns.ts';

type Returns = ReturnType<typeof returnColumns> & Pick<Standing, 'lastFiledPeriod'>;

const shippedParameters = buildParameters();

/** The month whose F29 is on show, until the next one ends. */
export const endedPeriod = (today: CalendarDate): Period => addMonths(periodOf(today), -1);

function lastPeriodPastDue(today: CalendarDate, day20: boolean | null): Period {
  const ended = endedPeriod(today);
  return today > f29Deadline(ended, day20, shippedParameters) ? ended : addMonths(ended, -1);
}

function isUpToDate({ overdueCount, lastFiledPeriod }: Returns, profile: FilingProfile, today: CalendarDate): boolean {
  const pastDue = lastPeriodPastDue(today, profile.day20);
  const [required = pastDue] = [pastDue, closingPeriod(profile) ?? pastDue].sort();
  return (
    overdueCount === 0 &&
    ((lastFiledPeriod ?? '') >= required || (profile.startOfActivities ?? '') > lastDayOf(pastDue))
  );
}

/** `isUpToDate` in SQL. */
export function upToDateCondition(today: CalendarDate): SQL {
  const { day20, startOfActivities: start } = riskSubjects;
  const pastDue = sql`case when ${day20} is false then ${lastPeriodPastDue(today, false)} else ${lastPeriodPastDue(today, true)} end`;
  return sql`(${standings.overdueCount} = 0 and (${standings.lastFiledPeriod} >= least(${pastDue}, ${closingPeriodColumn}) or left(${start}::text, 7) > ${pastDue}))`;
}

function monthState({ lastFiledPeriod, awaitedPeriod, lastOverduePeriod }: Returns, period: Period) {
  if (awaitedPeriod === period || lastOverduePeriod === period) return 'pending';
  return (lastFiledPeriod ?? '') >= period ? 'filed' : 'unknown';
}

export function monthCondition(state: RiskSubject['f29']['state'], period: Period): SQL {
  const pending = sql`${period} in (${standings.awaitedPeriod}, ${standings.lastOverduePeriod})`;
  return sql`case when ${pending} then 'pending' when ${standings.lastFiledPeriod} >= ${period} then 'filed' else 'unknown' end = ${state}`;
}

export function f29Of(returns: Returns, today: CalendarDate): Pick<RiskSubject, 'f29' | 'lastF29'> {
  const { lastFiledPeriod, lastOverduePeriod } = returns;
  const f29 = { period: endedPeriod(today), state: monthState(returns, endedPeriod(today)) } as const;
  if (lastOverduePeriod && lastOverduePeriod > (lastFiledPeriod ?? ''))
    return { f29, lastF29: { period: lastOverduePeriod, state: 'missing' } };
  return { f29, lastF29: lastFiledPeriod ? { period: lastFiledPeriod, state: 'filed' } : null };
}

export function filingOf(returns: Returns, profile: FilingProfile, today: CalendarDate): Filing {
  const { lastOverduePeriod, awaitedPeriod, awaitedDueOn, awaitedLastDay } = returns;
  const shared = { dueOn: null, overdue: returns.overdueCount, upToDate: isUpToDate(returns, profile, today) };
  if (lastOverduePeriod) return { ...shared, state: 'overdue', period: lastOverduePeriod };
  if (awaitedPeriod && awaitedDueOn && awaitedLastDay) {
    if (today <= awaitedDueOn) return { ...shared, state: 'due', period: awaitedPeriod, dueOn: awaitedDueOn };
    const state = today <= awaitedLastDay ? 'due-without-payment' : 'unconfirmed';
    return { ...shared, state, period: awaitedPeriod, dueOn: awaitedLastDay };
  }
  const period = endedPeriod(today);
  if (monthState(returns, period) === 'filed') return { ...shared, state: 'filed', period };
  return { ...shared, state: isActiveIn(period, profile) ? 'unknown' : 'not-required', period };
}
