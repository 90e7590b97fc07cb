import { type SQL, sql } from 'drizzle-orm';
import type { RiskSubject } from '../../../lib/contracts/risk-subject.ts';
import { dayOfPeriod, periodOf } from '../../../lib/domain/calendar-date.ts';
import { addMonths, type Period } from '../../../lib/domain/period.ts';
import * as clock from '../../infra/clock.ts';
import { riskSubjects } from '../../infra/database/schema/portfolio.ts';
import { buildParameters, f29Deadline } from '../../tax/engine/index.ts';

type Row = typeof riskSubjects.$inferSelect;
type DueState = RiskSubject['f29']['state'];

const shippedParameters = buildParameters();

/** The period whose general F29 deadline, the 20th, comes next. */
export function periodFallingDue(today = clock.today()): Period {
  const lastMonth = addMonths(periodOf(today), -1);
  return today <= f29Deadline(lastMonth, null, shippedParameters) ? lastMonth : periodOf(today);
}

/** Nobody can have filed for a month still running, so it is pending with no need of a source. */
const isRunning = (period: Period): boolean => period >= periodOf(clock.today());

export function dueF29State(row: Row, period: Period): DueState {
  if (row.lastFiledPeriod === period) return 'filed';
  const open = row.endOfActivities === null || row.endOfActivities >= dayOfPeriod(period, 1);
  return (isRunning(period) ? open : row.unfiledPeriods.includes(period)) ? 'pending' : 'unknown';
}

/** `dueF29State` in SQL. */
export function dueF29Condition(state: DueState, period: Period): SQL {
  const { lastFiledPeriod, endOfActivities, unfiledPeriods } = riskSubjects;
  if (state === 'filed') return sql`${lastFiledPeriod} = ${period}`;
  const awaited = isRunning(period)
    ? sql`(${endOfActivities} is null or ${endOfActivities} >= ${dayOfPeriod(period, 1)})`
    : sql`(${unfiledPeriods} ? ${period})`;
  return sql`(${lastFiledPeriod} is distinct from ${period} and ${state === 'pending' ? awaited : sql`not ${awaited}`})`;
}

export function lastF29Of({ lastFiledPeriod, lastMissingPeriod }: Row): RiskSubject['lastF29'] {
  if (lastMissingPeriod && lastMissingPeriod > (lastFiledPeriod ?? ''))
    return { period: lastMissingPeriod, state: 'missing' };
  return lastFiledPeriod ? { period: lastFiledPeriod, state: 'filed' } : null;
}
