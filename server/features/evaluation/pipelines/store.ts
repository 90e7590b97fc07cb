import { and, count, desc, eq, lt, type SQL } from 'drizzle-orm';
import { mainFailure, type SourceReport } from '../../../../lib/contracts/assessment.ts';
import type { Pipeline, PipelineList, PipelineListQuery, RunCurrency } from '../../../../lib/contracts/pipeline.ts';
import { PipelineStatus } from '../../../../lib/domain/pipeline-status.ts';
import { today } from '../../../infra/clock.ts';
import { type Db, hasId, inWorkspace } from '../../../infra/database/database.ts';
import { riskSubjects } from '../../../infra/database/schema/portfolio.ts';
import { pipelines } from '../../../infra/database/schema/runs.ts';
import { notFound } from '../../../infra/refusal.ts';
import {
  createdBetween,
  displayName,
  loadStanding,
  outdatedReasons,
  outdatedSince,
  type SubjectRow,
  searchCondition,
} from '../../clients/index.ts';
import { loadAssessments } from '../assessments/store.ts';

export type Run = typeof pipelines.$inferSelect;

export type SubjectLabel = Pick<SubjectRow, 'name' | 'rut'>;

export const underWay = lt(pipelines.status, PipelineStatus.Available);

export const isReal = eq(pipelines.whatIf, false);

export const isAutomatic = (run: Run): boolean => run.storedOnly && !run.whatIf;

export const failedSources = (run: Run): SourceReport[] => run.sources.filter(({ outcome }) => outcome === 'failed');

export const toPipeline = (run: Run, subject: SubjectLabel): Pipeline => ({
  _id: run.id,
  riskSubjectId: run.riskSubjectId,
  riskSubjectName: displayName(subject),
  rut: subject.rut,
  sample: run.sample,
  status: run.status,
  revision: run.revision,
  progress: run.progress,
  asOf: run.asOf,
  trigger: run.trigger,
  whatIf: run.whatIf,
  automatic: isAutomatic(run),
  batchId: run.batchId,
  createdBy: run.createdBy,
  createdAt: run.createdAt.toISOString(),
  finishedAt: run.finishedAt?.toISOString() ?? null,
  result: run.level && {
    score: run.score,
    level: run.level,
    exposure: run.exposure,
    periodsReconciled: run.periodsReconciled ?? 0,
    periodsInRange: run.periodsInRange ?? 0,
  },
  sourceFailure: mainFailure(run.sources),
  ...(run.errorDetails ? { errorDetails: run.errorDetails } : {}),
});

/** Newest first. */
export const selectRuns = (db: Db, where: SQL | undefined) =>
  db
    .select({ run: pipelines, subject: { name: riskSubjects.name, rut: riskSubjects.rut } })
    .from(pipelines)
    .innerJoin(riskSubjects, eq(riskSubjects.id, pipelines.riskSubjectId))
    .where(where)
    .orderBy(desc(pipelines.sequence));

export async function findRun(db: Db, workspaceId: string, id: string): Promise<{ run: Run; subject: SubjectLabel }> {
  const [found] = await selectRuns(db, inWorkspace(pipelines, workspaceId, hasId(pipelines.id, id)));
  if (!found) throw notFound('No encontramos esa evaluación.');
  return found;
}

async function attachAssessments(db: Db, list: Pipeline[]): Promise<void> {
  const available = list.filter(({ result }) => result).map(({ _id }) => _id);
  const assessments = await loadAssessments(db, available);
  for (const pipeline of list) {
    const assessment = assessments.get(pipeline._id);
    if (assessment) pipeline.riskAssessment = assessment;
  }
}

/** A 404 unless it is this workspace's. */
export async function findPipeline(db: Db, workspaceId: string, id: string): Promise<Pipeline> {
  const { run, subject } = await findRun(db, workspaceId, id);
  const pipeline = toPipeline(run, subject);
  await attachAssessments(db, [pipeline]);
  return pipeline;
}

export async function listPipelines(
  db: Db,
  scope: SQL,
  { page, limit, brief, running, whatIf, searchString, ...dates }: PipelineListQuery,
): Promise<PipelineList> {
  const where = and(
    scope,
    running ? underWay : undefined,
    whatIf === undefined ? undefined : eq(pipelines.whatIf, whatIf),
    searchCondition(searchString),
    createdBetween(pipelines.createdAt, dates),
  );
  const rows = await selectRuns(db, where)
    .limit(limit)
    .offset((page - 1) * limit);
  const [counted] = await db
    .select({ total: count() })
    .from(pipelines)
    .leftJoin(riskSubjects, eq(riskSubjects.id, pipelines.riskSubjectId))
    .where(where);
  const data = rows.map(({ run, subject }) => toPipeline(run, subject));
  if (!brief) await attachAssessments(db, data);
  return { data, total: counted?.total ?? 0, page, limit };
}

export const hasResult = eq(pipelines.status, PipelineStatus.Available);

/** The subject's latest real run before this one, of those that meet the conditions. */
export async function runBefore(db: Db, run: Run, ...conditions: (SQL | undefined)[]): Promise<Run | undefined> {
  const [earlier] = await db
    .select()
    .from(pipelines)
    .where(
      and(eq(pipelines.riskSubjectId, run.riskSubjectId), lt(pipelines.sequence, run.sequence), isReal, ...conditions),
    )
    .orderBy(desc(pipelines.sequence))
    .limit(1);
  return earlier;
}

export async function currencyOf(db: Db, run: Run): Promise<RunCurrency> {
  if (!run.level) return { outdated: [], superseded: false };
  const standing = await loadStanding(db, run.riskSubjectId);
  if (standing.assessedPipelineId === run.id)
    return { outdated: outdatedReasons(standing, today()), superseded: false };
  return { outdated: outdatedSince(standing, run), superseded: !run.whatIf };
}
