import { and, eq, inArray } from 'drizzle-orm';
import { type Assessment, mainFailure } from '../../../../lib/contracts/assessment.ts';
import { isRunning } from '../../../../lib/domain/pipeline-status.ts';
import { type Db, inWorkspace } from '../../../infra/database/database.ts';
import { parameterValues } from '../../../infra/database/schema/parameters.ts';
import { riskSubjects } from '../../../infra/database/schema/portfolio.ts';
import { pipelines } from '../../../infra/database/schema/runs.ts';
import { type Standing, standings } from '../../../infra/database/schema/standings.ts';
import { buildParameters } from '../../../tax/index.ts';
import { returnColumns } from './filing.ts';
import { assessmentColumns } from './headline.ts';
import { inputsChanged } from './inputs-changed.ts';
import { type Client, lockSubjects, selectClients } from './read.ts';

// Every function here runs in its caller's transaction, and after the taxpayer's row is locked, as a deletion locks it.

// Records come a file or a month at a time, and are evaluated once they stop coming.
const UPLOAD_LULL_SECONDS = 1;
const SYNC_LULL_SECONDS = 20;

type Run = typeof pipelines.$inferSelect;

const own = (subjectId: string) => eq(standings.riskSubjectId, subjectId);

export async function openStandings(tx: Db, subjects: readonly Client['subject'][]): Promise<void> {
  await tx.insert(standings).values(
    subjects.map(({ id, workspaceId, sample, nameKey, rut }) => ({
      riskSubjectId: id,
      workspaceId,
      sample,
      nameKey,
      rut,
    })),
  );
}

/** For a change that the dashboard shows and no assessment reads: it empties the dashboard's cache. */
export async function markChanged(tx: Db, subjectId: string): Promise<void> {
  await lockSubjects(tx, eq(riskSubjects.id, subjectId));
  await tx.update(standings).set({ status: standings.status }).where(own(subjectId));
}

/** Writes `changes`, with all that follows from them for the client's returns. */
async function write(tx: Db, client: Client, changes: Partial<Standing>): Promise<void> {
  const standing = { ...client.standing, ...changes };
  const { tableName: table, key, value, source } = parameterValues;
  const holidays =
    Object.keys(standing.unfiled).length > 0
      ? await tx
          .select({ table, key, value, source })
          .from(parameterValues)
          .where(inWorkspace(parameterValues, standing.workspaceId, eq(table, 'holidays')))
      : [];
  await tx
    .update(standings)
    .set({ ...changes, ...returnColumns(standing, client.subject, buildParameters(holidays)) })
    .where(own(client.subject.id));
}

export async function refreshReturns(tx: Db, subjectId: string, changes: Partial<Standing> = {}): Promise<void> {
  for (const client of await selectClients(tx).where(own(subjectId))) await write(tx, client, changes);
}

export async function noteRecords(
  tx: Db,
  subjectId: string,
  records: Pick<Standing, 'dataUpdatedAt' | 'lastPeriodCovered' | 'lastFiledPeriod' | 'unfiled'>,
  channel?: string,
): Promise<void> {
  await refreshReturns(tx, subjectId, records);
  await inputsChanged(tx, subjectId, 'records', channel === 'browser' ? SYNC_LULL_SECONDS : UPLOAD_LULL_SECONDS);
}

export async function noteRunsStarted(tx: Db, runs: readonly Run[]): Promise<void> {
  const ids = runs.filter(({ whatIf }) => !whatIf).map(({ id }) => id);
  await tx
    .update(standings)
    .set({ status: pipelines.status, latestPipelineId: pipelines.id })
    .from(pipelines)
    .where(and(eq(pipelines.riskSubjectId, standings.riskSubjectId), inArray(pipelines.id, ids)));
}

function runColumns({ status, sources }: Run) {
  return isRunning(status) ? { status } : { status, sourceFailure: mainFailure(sources) };
}

/** A run moved on, or failed. */
export async function noteRun(tx: Db, run: Run): Promise<void> {
  if (!run.whatIf) await tx.update(standings).set(runColumns(run)).where(own(run.riskSubjectId));
}

export const noteAssessment = (tx: Db, client: Client, run: Run, assessment: Assessment, newFindingCount: number) =>
  write(tx, client, {
    // An upgrade reads an assessment again, though a later run may have failed.
    ...(run.id !== client.standing.assessedPipelineId && runColumns(run)),
    ...assessmentColumns(assessment),
    assessedPipelineId: run.id,
    assessedAt: run.finishedAt,
    assessedRevision: run.inputsRevision,
    newFindingCount,
  });
