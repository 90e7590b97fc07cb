import { and, eq, isNotNull, isNull, or, sql } from 'drizzle-orm';
import type { Db } from '../../../infra/database/database.ts';
import { riskSubjects } from '../../../infra/database/schema/portfolio.ts';
import { assessments, pipelines } from '../../../infra/database/schema/runs.ts';
import { standings } from '../../../infra/database/schema/standings.ts';
import type { Services } from '../../../infra/services.ts';
import { headlineOf, loadStanding, lockSubjects, noteAssessment, refreshReturns } from '../../clients/index.ts';
import { loadAssessments } from '../assessments/store.ts';

const unread = and(
  isNotNull(pipelines.level),
  or(
    isNull(pipelines.rulesVersion),
    sql`${pipelines.change} -> 'reopened' is null and ${pipelines.change} -> 'new' is not null`,
  ),
);

const NEVER_COUNTED = { explained: 0, prescribed: 0, reopened: 0 };

async function upgradeClient(tx: Db, subjectId: string): Promise<void> {
  const [subject] = await lockSubjects(tx, eq(riskSubjects.id, subjectId));
  if (!subject) return;
  const standing = await loadStanding(tx, subjectId);
  const runs = await tx
    .select()
    .from(pipelines)
    .where(and(eq(pipelines.riskSubjectId, subjectId), unread))
    .orderBy(pipelines.sequence);
  let earlierExposure: number | null = null;
  for (const run of runs) {
    const assessment = (await loadAssessments(tx, [run.id])).get(run.id);
    if (!assessment) continue;
    const headline = headlineOf(assessment);
    const previous = run.change?.previous ? { ...run.change.previous, exposure: earlierExposure } : null;
    const change = run.change && { ...NEVER_COUNTED, ...run.change, previous };
    await tx
      .update(pipelines)
      .set({ ...headline, change })
      .where(eq(pipelines.id, run.id));
    const determinedTax = assessment.exposure.overall.determined.tax;
    await tx.update(assessments).set({ determinedTax }).where(eq(assessments.pipelineId, run.id));
    if (run.id === standing.assessedPipelineId)
      await noteAssessment(tx, { subject, standing }, run, assessment, standing.newFindingCount);
    earlierExposure = headline.exposure;
  }
  await refreshReturns(tx, subjectId);
}

/**
 * Runs stored before the table of standings summarised IVA alone. Their summaries are read again from their
 * assessments, which are compressed, and so out of a migration's reach.
 */
export async function upgradeSummaries({ db }: Services): Promise<void> {
  const returnsUnread = sql`${standings.unfiled} <> '{}' and ${standings.overdueCount} = 0 and ${standings.awaitedPeriod} is null`;
  const pending = await db
    .select({ id: pipelines.riskSubjectId })
    .from(pipelines)
    .where(unread)
    .union(db.select({ id: standings.riskSubjectId }).from(standings).where(returnsUnread));
  for (const { id } of pending) await db.transaction((tx) => upgradeClient(tx, id));
}
