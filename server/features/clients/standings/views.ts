import { eq, gt, inArray, isNotNull, type SQL, sql } from 'drizzle-orm';
import type { SubjectView } from '../../../../lib/contracts/risk-subject.ts';
import type { CalendarDate } from '../../../../lib/domain/calendar-date.ts';
import { addMonths } from '../../../../lib/domain/period.ts';
import { PipelineStatus } from '../../../../lib/domain/pipeline-status.ts';
import * as clock from '../../../infra/clock.ts';
import { noticeIsPending, notices } from '../../../infra/database/schema/notices.ts';
import { riskSubjects } from '../../../infra/database/schema/portfolio.ts';
import { standings } from '../../../infra/database/schema/standings.ts';
import { closingPeriodColumn, endedPeriod, monthCondition, upToDateCondition } from './filing.ts';
import { outdatedCondition } from './outdated.ts';

const { level, findingCount, awaitedPeriod, awaitedLastDay } = standings;

const CONDITIONS: Record<SubjectView, (today: CalendarDate) => SQL> = {
  'up-to-date': () => sql`(${level} <> 'unknown' and ${findingCount} = 0)`,
  'with-findings': () => gt(findingCount, 0),
  'with-exposure': () => gt(standings.exposure, 0),
  'with-contingent': () => gt(standings.contingentExposure, 0),
  'new-findings': () => gt(standings.newFindingCount, 0),
  'not-assessed': () => eq(level, 'unknown'),
  outdated: outdatedCondition,
  // Two months or more: for part of every month, everybody lacks the one that has just ended.
  'records-behind': (today) =>
    sql`(${standings.lastPeriodCovered} < least(${addMonths(endedPeriod(today), -1)}, ${closingPeriodColumn}))`,
  failed: () => eq(standings.status, PipelineStatus.Error),
  'source-failed': () => isNotNull(standings.sourceFailure),
  'rejected-credentials': () => inArray(riskSubjects.credentialState, ['rejected', 'unreadable']),
  'with-notices': () =>
    sql`${standings.riskSubjectId} in (select ${notices.riskSubjectId} from ${notices} where ${noticeIsPending})`,
  'returns-filed': upToDateCondition,
  'returns-overdue': () => gt(standings.overdueCount, 0),
  'f29-filed': (today) => monthCondition('filed', endedPeriod(today)),
  'f29-pending': (today) => monthCondition('pending', endedPeriod(today)),
  'f29-unknown': (today) => monthCondition('unknown', endedPeriod(today)),
  'f29-due': (today) => sql`(${awaitedPeriod} = ${endedPeriod(today)} and ${awaitedLastDay} >= ${today})`,
  'f29-unconfirmed': (today) => sql`(${awaitedPeriod} = ${endedPeriod(today)} and ${awaitedLastDay} < ${today})`,
  'f29-overdue': (today) => eq(standings.lastOverduePeriod, endedPeriod(today)),
};

/** A condition on a taxpayer and its standing. The dashboard counts with the one that the list filters by, so the two always agree. */
export const viewCondition = (view: SubjectView, today = clock.today()): SQL => CONDITIONS[view](today);
