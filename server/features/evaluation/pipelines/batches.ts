import { randomUUID } from 'node:crypto';
import { and, eq, exists, isNull, lt, type SQL, sql } from 'drizzle-orm';
import { alias } from 'drizzle-orm/pg-core';
import type { Batch } from '../../../../lib/contracts/pipeline.ts';
import { isRunning, PipelineStatus } from '../../../../lib/domain/pipeline-status.ts';
import { now } from '../../../infra/clock.ts';
import { type Db, hasId, inWorkspace } from '../../../infra/database/database.ts';
import { users } from '../../../infra/database/schema/identity.ts';
import { riskSubjects } from '../../../infra/database/schema/portfolio.ts';
import { batches, batchMembers, pipelines } from '../../../infra/database/schema/runs.ts';
import { siiSyncs } from '../../../infra/database/schema/sources.ts';
import { standings } from '../../../infra/database/schema/standings.ts';
import type { Actor } from '../../../infra/http/api.ts';
import { notFound, Refusal } from '../../../infra/refusal.ts';
import type { Services } from '../../../infra/services.ts';
import { announcePending, notify } from '../../accounts/index.ts';
import { lockChosen, lockSubjects, type SubjectRow } from '../../clients/index.ts';
import { estimateSyncSeconds } from '../../sii/index.ts';
import { batchNotification, monitoringNotification } from './notifications.ts';
import { openRuns, watch } from './start.ts';
import { type Run, underWay } from './store.ts';
import { announce } from './transitions.ts';

/** A statement takes at most 32,767 parameters on the embedded database. */
export const RUNS_PER_STATEMENT = 1000;

/** Who starts the runs that go on with a sync. */
export const RESUMER = 'Lectura pendiente';

/** The real taxpayers: those that "the whole portfolio" means. */
export const lockPortfolio = (tx: Db, workspaceId: string): Promise<SubjectRow[]> =>
  lockSubjects(tx, inWorkspace(riskSubjects, workspaceId, eq(riskSubjects.sample, false)));

/** The caller has locked the subjects, and announces `created` after the commit. */
export async function openBatch(
  services: Services,
  tx: Db,
  actor: Actor,
  subjects: readonly SubjectRow[],
): Promise<{ batchId: string; created: Run[] }> {
  const { workspaceId, userId } = actor;
  // A user's batch of one is told as that run, with its name and pesos, and not as a summary.
  const watcher = subjects.length === 1 ? userId : null;
  const batchId = randomUUID();
  await tx
    .insert(batches)
    .values({ id: batchId, workspaceId, trigger: userId ? 'user' : 'schedule', createdById: watcher ? null : userId });
  // Those with no clave end in seconds, so they go first.
  const ordered = subjects.toSorted((a, b) => Number(a.sealedClave !== null) - Number(b.sealedClave !== null));
  const created: Run[] = [];
  for (let from = 0; from < ordered.length; from += RUNS_PER_STATEMENT) {
    const slice = ordered.slice(from, from + RUNS_PER_STATEMENT);
    const opened = await openRuns(services, tx, actor, slice, { batchId, background: !watcher });
    const members = [...opened.created, ...opened.alreadyUnderWay];
    await tx.insert(batchMembers).values(members.map(({ id }) => ({ batchId, pipelineId: id })));
    if (watcher) for (const run of members) await watch(services, tx, run, watcher);
    created.push(...opened.created);
  }
  return { batchId, created };
}

async function lockRealOrSamples(tx: Db, workspaceId: string): Promise<SubjectRow[]> {
  const real = await lockPortfolio(tx, workspaceId);
  return real.length > 0 ? real : lockSubjects(tx, inWorkspace(riskSubjects, workspaceId));
}

/** Without ids, every real taxpayer; or the samples, while there is nothing else. */
export async function startBatch(services: Services, actor: Actor, ids?: readonly string[]): Promise<Batch> {
  const { batchId, created } = await services.db.transaction(async (tx) => {
    const subjects = await (ids ? lockChosen(tx, actor.workspaceId, ids) : lockRealOrSamples(tx, actor.workspaceId));
    if (subjects.length === 0)
      throw new Refusal(400, 'empty-portfolio', 'No hay contribuyentes que evaluar. Agrega uno primero.');
    return openBatch(services, tx, actor, subjects);
  });
  for (const run of created) announce(services.events, run);
  return findBatch(services, actor.workspaceId, batchId);
}

export async function findBatch({ db, settings }: Services, workspaceId: string, id: string): Promise<Batch> {
  const [batch] = await db
    .select()
    .from(batches)
    .where(inWorkspace(batches, workspaceId, hasId(batches.id, id)));
  if (!batch) throw notFound('No encontramos esa evaluación en lote.');
  const resumed = alias(pipelines, 'resumed');
  const isResuming = and(
    eq(resumed.riskSubjectId, pipelines.riskSubjectId),
    eq(resumed.createdBy, RESUMER),
    lt(resumed.status, PipelineStatus.Available),
  );
  const members = await db
    .select({
      subjectId: pipelines.riskSubjectId,
      status: pipelines.status,
      latestStatus: standings.status,
      sourceFailure: standings.sourceFailure,
      goesOn: sql<boolean>`${siiSyncs.resumesAt} is not null or ${exists(db.select().from(resumed).where(isResuming))}`,
    })
    .from(batchMembers)
    .innerJoin(pipelines, and(eq(pipelines.id, batchMembers.pipelineId), eq(batchMembers.batchId, batch.id)))
    .innerJoin(standings, eq(standings.riskSubjectId, pipelines.riskSubjectId))
    .leftJoin(siiSyncs, eq(siiSyncs.riskSubjectId, pipelines.riskSubjectId));
  const finished = members.filter(({ status, goesOn }) => !isRunning(status) && !goesOn);
  const fetching = members.filter(({ status, goesOn }) => status < PipelineStatus.RiskEngine || goesOn);
  const subjectIds = fetching.map(({ subjectId }) => subjectId);
  const seconds = await estimateSyncSeconds(db, settings, workspaceId, subjectIds);
  return {
    id: batch.id,
    total: members.length,
    finished: finished.length,
    latestOnly: fetching.filter(({ status }) => status === PipelineStatus.Available).length,
    failed: finished.filter(({ status, latestStatus }) => status === PipelineStatus.Error && latestStatus === status)
      .length,
    incomplete: finished.filter((each) => each.sourceFailure && each.latestStatus === PipelineStatus.Available).length,
    estimatedSeconds: seconds,
    finishesAt: seconds === null ? null : new Date(now().getTime() + seconds * 1000).toISOString(),
  };
}

type BatchRow = typeof batches.$inferSelect;

const memberOf = (batch: BatchRow) =>
  and(eq(batchMembers.batchId, batch.id), eq(batchMembers.pipelineId, pipelines.id));

async function summarize(tx: Db, batch: BatchRow): Promise<string[]> {
  const members = await tx
    .select({
      run: pipelines,
      subject: { name: riskSubjects.name, rut: riskSubjects.rut, credentialState: riskSubjects.credentialState },
      ownerId: riskSubjects.ownerId,
    })
    .from(pipelines)
    .innerJoin(batchMembers, memberOf(batch))
    .innerJoin(riskSubjects, eq(riskSubjects.id, pipelines.riskSubjectId));
  if (members.length === 0) return [];
  if (batch.trigger === 'schedule') {
    // A run that was already under way is told by whoever started it.
    const monitored = members.filter(({ run }) => run.batchId === batch.id);
    const told: string[] = [];
    for (const { id, monitorsOwnOnly } of await tx
      .select()
      .from(users)
      .where(eq(users.workspaceId, batch.workspaceId))) {
      const notification = monitoringNotification(
        monitored.filter(({ ownerId }) => !monitorsOwnOnly || ownerId === id),
      );
      if (notification) told.push(...(await notify(tx, eq(users.id, id), notification)));
    }
    return told;
  }
  const notification = batchNotification(members);
  return batch.createdById ? notify(tx, eq(users.id, batch.createdById), notification) : [];
}

/** Ends those open batches that wait for no run, and returns the users to tell. The lock makes it happen once. */
export async function closeBatches(tx: Db, where?: SQL): Promise<string[]> {
  const open = await tx
    .select()
    .from(batches)
    .where(and(isNull(batches.finishedAt), where))
    .orderBy(batches.id)
    .for('no key update');
  const notified: string[] = [];
  for (const batch of open) {
    const waiting = await tx
      .select({ id: pipelines.id })
      .from(pipelines)
      .innerJoin(batchMembers, memberOf(batch))
      .where(underWay)
      .limit(1);
    if (waiting.length > 0) continue;
    await tx.update(batches).set({ finishedAt: now() }).where(eq(batches.id, batch.id));
    notified.push(...(await summarize(tx, batch)));
  }
  return notified;
}

/** For batches whose last run never ended, because its taxpayer was deleted. */
export async function closeAbandonedBatches({ db, events }: Services, where?: SQL): Promise<void> {
  announcePending(events, await db.transaction((tx) => closeBatches(tx, where)));
}
