import { and, desc, eq, inArray, not } from 'drizzle-orm';
import type { Pipeline } from '../../../../lib/contracts/pipeline.ts';
import type { CalendarDate } from '../../../../lib/domain/calendar-date.ts';
import { PipelineStatus } from '../../../../lib/domain/pipeline-status.ts';
import { now, today } from '../../../infra/clock.ts';
import { type Db, hasId, inWorkspace } from '../../../infra/database/database.ts';
import { riskSubjects } from '../../../infra/database/schema/portfolio.ts';
import { pipelines, pipelineWatchers } from '../../../infra/database/schema/runs.ts';
import type { Actor } from '../../../infra/http/api.ts';
import type { Services } from '../../../infra/services.ts';
import { assertWithinQuota, onlineSourcesEnabled } from '../../accounts/index.ts';
import { lockSubjects, noteRunsStarted, type SubjectRow, subjectNotFound } from '../../clients/index.ts';
import { sinceClave } from '../../sii/index.ts';
import { isAutomatic, isReal, type Run, toPipeline, underWay } from './store.ts';
import { announce, revise, sendTo } from './transitions.ts';

interface RunOptions {
  asOf?: CalendarDate | undefined;
  batchId?: string;
  background?: boolean;
  whatIf?: boolean;
  storedOnly?: boolean;
}

/** Sends each run to the job that its current stage needs. */
export async function dispatch({ settings }: Services, tx: Db, workspaceId: string, runs: Run[]): Promise<void> {
  if (runs.length === 0) return;
  const online = await onlineSourcesEnabled(tx, settings, workspaceId);
  const fetches = (run: Run) => online && !run.sample && !run.storedOnly && run.status < PipelineStatus.RiskEngine;
  await sendTo(tx, 'Fetch', runs.filter(fetches));
  await sendTo(
    tx,
    'Assess',
    runs.filter((run) => !fetches(run)),
  );
}

/** What the online sources last said of each subject. It still holds for a run that does not ask them. */
async function lastSources(tx: Db, subjectIds: string[]): Promise<Map<string, Run['sources']>> {
  const { riskSubjectId, sequence, sources } = pipelines;
  const rows = await tx
    .selectDistinctOn([riskSubjectId], { riskSubjectId, sources, claveSavedAt: riskSubjects.credentialUpdatedAt })
    .from(pipelines)
    .innerJoin(riskSubjects, eq(riskSubjects.id, riskSubjectId))
    .where(and(inArray(riskSubjectId, subjectIds), isReal, not(underWay)))
    .orderBy(riskSubjectId, desc(sequence));
  return new Map(rows.map((row) => [row.riskSubjectId, sinceClave(row.sources, row.claveSavedAt)]));
}

/**
 * Gives each subject, which the caller has locked, a run under way. An automatic one that is only waiting becomes
 * the run asked for. Announce the created ones after the commit.
 */
export async function openRuns(
  services: Services,
  tx: Db,
  { workspaceId, userId, name }: Actor,
  subjects: readonly SubjectRow[],
  { asOf = today(), batchId, background = false, whatIf = false, storedOnly = whatIf }: RunOptions,
): Promise<{ created: Run[]; alreadyUnderWay: Run[] }> {
  const ids = subjects.map(({ id }) => id);
  const alike = and(
    inArray(pipelines.riskSubjectId, ids),
    underWay,
    eq(pipelines.whatIf, whatIf),
    whatIf ? eq(pipelines.asOf, asOf) : undefined,
  );
  const found = await tx.select().from(pipelines).where(alike);
  const yields = (run: Run) => !storedOnly && isAutomatic(run) && run.status === PipelineStatus.Initiated;
  const [yielding, alreadyUnderWay] = [found.filter(yields), found.filter((run) => !yields(run))];
  const busy = new Set(found.map(({ riskSubjectId }) => riskSubjectId));
  const idle = subjects.filter(({ id }) => !busy.has(id));

  const counted = storedOnly && !whatIf ? [] : [...idle, ...yielding].filter(({ sample }) => !sample);
  await assertWithinQuota(tx, services.settings, workspaceId, 'pipelinesPerMonth', counted.length);
  const trigger = userId ? ('user' as const) : ('schedule' as const);
  const asked = { asOf, trigger, batchId, background, whatIf, storedOnly, createdById: userId, createdBy: name };
  const created: Run[] = [];
  if (idle.length > 0) {
    const sources = storedOnly ? await lastSources(tx, ids) : undefined;
    const shared = { ...asked, workspaceId, status: PipelineStatus.Initiated };
    const rows = idle.map(({ id, sample }) => ({ ...shared, riskSubjectId: id, sample, sources: sources?.get(id) }));
    created.push(...(await tx.insert(pipelines).values(rows).returning()));
    await noteRunsStarted(tx, created);
  }
  for (const run of yielding) created.push((await revise(tx, run, { ...asked, sources: [], createdAt: now() })) as Run);
  await dispatch(services, tx, workspaceId, created);
  return { created, alreadyUnderWay };
}

/** A run that is queued in a batch jumps the queue. */
export async function promote(services: Services, tx: Db, run: Run): Promise<void> {
  if (!run.background || ![PipelineStatus.Initiated, PipelineStatus.RiskEngine].some((queued) => queued === run.status))
    return;
  const promoted = await tx.update(pipelines).set({ background: false }).where(eq(pipelines.id, run.id)).returning();
  await dispatch(services, tx, run.workspaceId, promoted);
}

/** A user now waits for this run, and is told when it ends. */
export async function watch(services: Services, tx: Db, run: Run, userId: string): Promise<void> {
  await tx.insert(pipelineWatchers).values({ pipelineId: run.id, userId }).onConflictDoNothing();
  await promote(services, tx, run);
}

/** Starts a run, or returns the one that the subject has under way. */
export async function startPipeline(
  services: Services,
  actor: Actor,
  riskSubjectId: string,
  options: Pick<RunOptions, 'asOf' | 'whatIf'> = {},
): Promise<Pipeline> {
  const { pipeline, created } = await services.db.transaction(async (tx) => {
    const wanted = inWorkspace(riskSubjects, actor.workspaceId, hasId(riskSubjects.id, riskSubjectId));
    const [subject] = await lockSubjects(tx, wanted);
    if (!subject) throw subjectNotFound();
    const { created, alreadyUnderWay } = await openRuns(services, tx, actor, [subject], options);
    const run = (created[0] ?? alreadyUnderWay[0]) as Run;
    if (actor.userId && !run.whatIf) await watch(services, tx, run, actor.userId);
    return { pipeline: toPipeline(run, subject), created };
  });
  for (const run of created) announce(services.events, run);
  return pipeline;
}
