import { sql } from 'drizzle-orm';
import { lastDayOf, periodOf } from '../../../../lib/domain/calendar-date.ts';
import type { Period } from '../../../../lib/domain/period.ts';
import type { TaxpayerProfile } from '../../../../lib/domain/taxpayer-profile.ts';
import { riskSubjects } from '../../../infra/database/schema/portfolio.ts';
import type { Standing } from '../../../infra/database/schema/standings.ts';
import { f29Deadline, noPaymentDeadline, type Parameters } from '../../../tax/engine/index.ts';

export type FilingProfile = Pick<TaxpayerProfile, 'day20' | 'startOfActivities' | 'endOfActivities'>;

/** A término de giro older than the start of activities belongs to an earlier life of the same RUT. */
export const closingPeriod = ({ startOfActivities, endOfActivities }: FilingProfile): Period | null =>
  endOfActivities && endOfActivities >= (startOfActivities ?? '') ? periodOf(endOfActivities) : null;

const { startOfActivities: start, endOfActivities: end } = riskSubjects;

/** `closingPeriod` in SQL. */
export const closingPeriodColumn = sql`case when ${end} >= coalesce(${start}, ${end}) then left(${end}::text, 7) end`;

export const isActiveIn = (period: Period, profile: FilingProfile): boolean =>
  period >= periodOf(profile.startOfActivities ?? '') && period <= (closingPeriod(profile) ?? period);

/** Which unfiled months are overdue, and which one is awaited. It rests on the sources' dates, so it never goes stale. */
export function returnColumns(
  { unfiled, absences, lastFiledPeriod }: Pick<Standing, 'unfiled' | 'absences' | 'lastFiledPeriod'>,
  profile: FilingProfile,
  parameters: Parameters,
) {
  const months = Object.entries(unfiled)
    .filter(([period, seenOn]) => seenOn > lastDayOf(period) && absences[period] !== 'excused')
    .filter(([period]) => absences[period] === 'owing' || isActiveIn(period, profile))
    .sort()
    .map(([period, seenOn]) => {
      const dueOn = f29Deadline(period, profile.day20, parameters);
      const lastDay = absences[period] === 'owing' ? dueOn : noPaymentDeadline(period);
      return { period, dueOn, lastDay, overdue: seenOn > lastDay };
    });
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
