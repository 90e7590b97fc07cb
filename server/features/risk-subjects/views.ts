import { eq, gt, inArray, type SQL, sql } from 'drizzle-orm';
import type { SubjectView } from '../../../lib/contracts/risk-subject.ts';
import type { Period } from '../../../lib/domain/period.ts';
import { PipelineStatus } from '../../../lib/domain/pipeline-status.ts';
import { riskSubjects } from '../../infra/database/schema/portfolio.ts';
import { dueF29Condition, periodFallingDue } from './f29-state.ts';

const { level, findingCount, newFindingCount, exposure, contingentExposure, status, credentialState } = riskSubjects;

const CONDITIONS: Record<SubjectView, (duePeriod: Period) => SQL> = {
  'up-to-date': () => sql`(${level} <> 'unknown' and ${findingCount} = 0)`,
  'with-findings': () => gt(findingCount, 0),
  'with-exposure': () => gt(exposure, 0),
  'with-contingent': () => gt(contingentExposure, 0),
  'new-findings': () => gt(newFindingCount, 0),
  'not-assessed': () => eq(level, 'unknown'),
  failed: () => eq(status, PipelineStatus.Error),
  'rejected-credentials': () => inArray(credentialState, ['rejected', 'unreadable']),
  'f29-filed': (period) => dueF29Condition('filed', period),
  'f29-pending': (period) => dueF29Condition('pending', period),
  'f29-unknown': (period) => dueF29Condition('unknown', period),
};

/** The dashboard counts with the condition that the list filters by, so the two always agree. */
export const viewCondition = (view: SubjectView, duePeriod = periodFallingDue()): SQL => CONDITIONS[view](duePeriod);
