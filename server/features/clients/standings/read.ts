import { eq, type SQL } from 'drizzle-orm';
import type { AssessmentSummary } from '../../../../lib/contracts/risk-subject.ts';
import type { Covered } from '../../../../lib/contracts/standing.ts';
import type { CalendarDate } from '../../../../lib/domain/calendar-date.ts';
import { monthsBetween } from '../../../../lib/domain/period.ts';
import type { Db } from '../../../infra/database/database.ts';
import { riskSubjects } from '../../../infra/database/schema/portfolio.ts';
import { type Standing, standings } from '../../../infra/database/schema/standings.ts';
import { notFound } from '../../../infra/refusal.ts';
import { closingPeriod } from '../../../tax/index.ts';
import { endedPeriod } from './filing.ts';
import { outdatedReasons } from './outdated.ts';

/** A taxpayer with its standing. */
export interface Client {
  subject: typeof riskSubjects.$inferSelect;
  standing: Standing;
}

/** Every taxpayer has a standing. With a left join, the planner drops whichever table a query does not use. */
export const ownStanding = eq(standings.riskSubjectId, riskSubjects.id);

export const selectClients = (db: Db) =>
  db.select({ subject: riskSubjects, standing: standings }).from(riskSubjects).innerJoin(standings, ownStanding);

/** Whoever writes a standing or a run takes its taxpayer first, as a deletion does, so that the two never deadlock. */
export const lockSubjects = (tx: Db, where: SQL): Promise<Client['subject'][]> =>
  tx.select().from(riskSubjects).where(where).orderBy(riskSubjects.id).for('no key update');

/** The caller has checked that the taxpayer is its workspace's. */
export async function loadStanding(db: Db, subjectId: string): Promise<Standing> {
  const [standing] = await db.select().from(standings).where(eq(standings.riskSubjectId, subjectId));
  if (!standing) throw notFound('No se encontró el contribuyente.');
  return standing;
}

export function assessmentSummaryOf(standing: Standing, today: CalendarDate): AssessmentSummary | null {
  const { assessedPipelineId, assessedAt, asOf } = standing;
  if (!assessedPipelineId || !assessedAt || !asOf) return null;
  return {
    pipelineId: assessedPipelineId,
    assessedAt: assessedAt.toISOString(),
    asOf,
    score: standing.score,
    level: standing.level,
    exposure: standing.exposure,
    exposureByTax: standing.exposureByTax,
    contingentExposure: standing.contingentExposure,
    provisional: standing.provisional,
    findingCount: standing.findingCount,
    newFindingCount: standing.newFindingCount,
    periodsReconciled: standing.periodsReconciled,
    periodsInRange: standing.periodsInRange,
    outdated: outdatedReasons(standing, today),
  };
}

/** No records are expected after a término de giro. */
export function coveredOf(
  { subject, standing: { lastPeriodCovered: period } }: Client,
  today: CalendarDate,
): Covered | null {
  if (!period) return null;
  const ends = [endedPeriod(today), closingPeriod(subject) ?? endedPeriod(today)];
  return { period, monthsSince: Math.max(0, Math.min(...ends.map((end) => monthsBetween(period, end)))) };
}
