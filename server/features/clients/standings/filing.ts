import { type SQL, sql } from 'drizzle-orm';
import type { RiskSubject } from '../../../../lib/contracts/risk-subject.ts';
import type { Filing } from '../../../../lib/contracts/standing.ts';
import { type CalendarDate, lastDayOf, periodOf } from '../../../../lib/domain/calendar-date.ts';
import { addMonths, type Period } from '../../../../lib/domain/period.ts';
import type { TaxpayerProfile } from '../../../../lib/domain/taxpayer-profile.ts';
import { closingTicks } from '../../../infra/database/schema/closing.ts';
import { riskSubjects } from '../../../infra/database/schema/portfolio.ts';
import { type Standing, standings } from '../../../infra/database/schema/standings.ts';
import {
  buildParameters,
  closingPeriod,
  f29Deadline,
  f29Due,
  isMissing,
  type MonthSigns,
  type Parameters,
} from '../../../tax/index.ts';

const { startOfActivities: start, endOfActivities: end } = riskSubjects;

/** `closingPeriod` in SQL. */
export const closingPeriodColumn = sql`case when ${end} >= coalesce(${start}, ${end}) then left(${end}::text, 7) end`;

/** What the last assessment saw of an unfiled month. `required` says that the client's category does not excuse it. */
const signsOf = (absence: Standing['absences'][Period] | undefined): MonthSigns => ({
  hasDebit: absence === 'owing' || absence === 'selling',
  owesVat: absence === 'owing',
  owesOther: absence === 'required',
});

/** Which unfiled months are overdue, and which one is awaited. It rests on the sources' dates, so it never goes stale. */
export function returnColumns(
  { unfiled, absences, lastFiledPeriod }: Pick<Standing, 'unfiled' | 'absences' | 'lastFiledPeriod'>,
  profile: Partial<TaxpayerProfile>,
  parameters: Parameters,
) {
  const months = Object.entries(unfiled)
    .filter(([period, seenOn]) => seenOn > lastDayOf(period) && absences[period] !== 'excused')
    .sort()
    .map(([period, seenOn]) => {
      const due = f29Due(period, profile, signsOf(absences[period]), parameters);
      return { period, ...due, overdue: isMissing(due, seenOn, seenOn) };
    })
    .filter(({ required }) => required);
  const overdue = months.filter((month) => month.overdue);
  const awaited = months.findLast((month) => !month.overdue && month.period > (lastFiledPeriod ?? ''));
  return {
    lastOverduePeriod: overdue.at(-1)?.period ?? null,
    overdueCount: overdue.length,
    awaitedPeriod: awaited?.period ?? null,
    awaitedDueOn: awaited?.dueOn ?? null,
    awaitedLastDay: awaited?.lastDay ?? null,
  };
}

type Returns = ReturnType<typeof returnColumns> & Pick<Standing, 'lastFiledPeriod' | 'absences'>;

const shippedParameters = buildParameters();

/** The month whose F29 is on show, until the next one ends. */
export const endedPeriod = (today: CalendarDate): Period => addMonths(periodOf(today), -1);

function lastPeriodPastDue(today: CalendarDate, day20?: boolean | null): Period {
  const ended = endedPeriod(today);
  return today > f29Deadline(ended, day20, shippedParameters) ? ended : addMonths(ended, -1);
}

function isUpToDate(
  { overdueCount, lastFiledPeriod }: Returns,
  profile: Partial<TaxpayerProfile>,
  today: CalendarDate,
): boolean {
  const pastDue = lastPeriodPastDue(today, profile.day20);
  const [required = pastDue] = [pastDue, closingPeriod(profile) ?? pastDue].sort();
  return (
    overdueCount === 0 &&
    ((lastFiledPeriod ?? '') >= required || (profile.startOfActivities ?? '') > lastDayOf(pastDue))
  );
}

const pastDueColumn = (today: CalendarDate): SQL =>
  sql`case when ${riskSubjects.day20} is false then ${lastPeriodPastDue(today, false)} else ${lastPeriodPastDue(today, true)} end`;

/** The ordinary term in which the SII can charge a month. */
const MONTHS_AT_RISK = 36;

/**
 * The months past their deadline whose registers show IVA to pay, and of whose return nothing is known: no source has
 * called it overdue, and nobody has ticked it. Null for none; the newest is first.
 */
export function unseenReturns(today: CalendarDate): SQL<Period[] | null> {
  const { absences, riskSubjectId, awaitedPeriod, lastOverduePeriod } = standings;
  return sql`case when ${absences} <> '{}' then (select array_agg(month.key order by month.key desc) from jsonb_each_text(${absences}) month
    where month.value = 'owing' and month.key between ${addMonths(periodOf(today), -MONTHS_AT_RISK)} and ${pastDueColumn(today)}
      and month.key is distinct from ${awaitedPeriod} and month.key > coalesce(${lastOverduePeriod}, '')
      and not exists (select from ${closingTicks} where ${closingTicks.riskSubjectId} = ${riskSubjectId}
        and ${closingTicks.period} = month.key and ${closingTicks.step} = 'filed')) end`;
}

/** `isUpToDate` in SQL. */
export function upToDateCondition(today: CalendarDate): SQL {
  const pastDue = pastDueColumn(today);
  return sql`(${standings.overdueCount} = 0 and (${standings.lastFiledPeriod} >= least(${pastDue}, ${closingPeriodColumn}) or left(${start}::text, 7) > ${pastDue}))`;
}

type MonthState = RiskSubject['f29']['state'];

function monthState(returns: Returns, profile: Partial<TaxpayerProfile>, period: Period): MonthState {
  const { lastFiledPeriod, awaitedPeriod, lastOverduePeriod, absences } = returns;
  if (awaitedPeriod === period || lastOverduePeriod === period) return 'pending';
  if ((lastFiledPeriod ?? '') >= period) return 'filed';
  return f29Due(period, profile, signsOf(absences[period]), shippedParameters).required ? 'unknown' : 'not-required';
}

/** `monthState` in SQL. */
export function monthCondition(state: MonthState, period: Period): SQL {
  const absence = sql`${standings.absences} ->> ${period}::text`;
  return sql`case when ${period} in (${standings.awaitedPeriod}, ${standings.lastOverduePeriod}) then 'pending'
    when ${standings.lastFiledPeriod} >= ${period} then 'filed'
    when ${absence} in ('owing', 'selling') then 'unknown'
    when left(${start}::text, 7) > ${period} or ${closingPeriodColumn} < ${period}
      or (${riskSubjects.category} = 'second' and ${absence} is distinct from 'required') then 'not-required'
    else 'unknown' end = ${state}`;
}

export const f29Of = (
  returns: Returns,
  profile: Partial<TaxpayerProfile>,
  today: CalendarDate,
): RiskSubject['f29'] => ({
  period: endedPeriod(today),
  state: monthState(returns, profile, endedPeriod(today)),
});

export function filingOf(returns: Returns, profile: Partial<TaxpayerProfile>, today: CalendarDate): Filing {
  const { lastOverduePeriod, awaitedPeriod, awaitedDueOn, awaitedLastDay } = returns;
  const shared = { dueOn: null, overdue: returns.overdueCount, upToDate: isUpToDate(returns, profile, today) };
  if (lastOverduePeriod) return { ...shared, state: 'overdue', period: lastOverduePeriod };
  if (awaitedPeriod && awaitedDueOn && awaitedLastDay) {
    if (today <= awaitedDueOn) return { ...shared, state: 'due', period: awaitedPeriod, dueOn: awaitedDueOn };
    const state = today <= awaitedLastDay ? 'due-without-payment' : 'unconfirmed';
    return { ...shared, state, period: awaitedPeriod, dueOn: awaitedLastDay };
  }
  const period = endedPeriod(today);
  const state = monthState(returns, profile, period);
  return { ...shared, state: state === 'pending' ? 'unknown' : state, period };
}
