import { randomUUID } from 'node:crypto';
import { and, eq, inArray, sql } from 'drizzle-orm';
import type { Batch } from '../../../../lib/contracts/pipeline.ts';
import { PipelineStatus } from '../../../../lib/domain/pipeline-status.ts';
import { type Db, hasId, inWorkspace, isUuid } from '../../../infra/database/database.ts';
import { riskSubjects } from '../../../infra/database/schema/portfolio.ts';
import { batches, batchMembers, pipelines } from '../../../infra/database/schema/runs.ts';
import type { Actor } from '../../../infra/http/api.ts';
import { notFound, Refusal } from '../../../infra/refusal.ts';
import type { Services } from '../../../infra/services.ts';
import { type SubjectRow, subjectNotFound } from '../../clients/index.ts';
import { estimateSyncSeconds } from '../../sii/index.ts';
import { openRuns, watch } from './start.ts';
import type { Run } from './store.ts';
import { announce, lockSubjects } from './transitions.ts';

/** A statement takes at most 32,767 parameters on the embedded database. */
export const RUNS_PER_STATEMENT = 1000;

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

async function lockChosen(tx: Db, workspaceId: string, ids: readonly string[] | undefined): Promise<SubjectRow[]> {
  if (!ids) {
    const real = await lockPortfolio(tx, workspaceId);
    return real.length > 0 ? real : lockSubjects(tx, inWorkspace(riskSubjects, workspaceId));
  }
  const wanted = [...new Set(ids.map((id) => id.toLowerCase()))];
  const found = await lockSubjects(
    tx,
    inWorkspace(riskSubjects, workspaceId, inArray(riskSubjects.id, wanted.filter(isUuid))),
  );
  if (found.length < wanted.length) throw subjectNotFound();
  return found;
}

/** Without ids, every real taxpayer; or the samples, while there is nothing else. */
export async function startBatch(services: Services, actor: Actor, riskSubjectIds?: readonly string[]): Promise<Batch> {
  const { batchId, created } = await services.db.transaction(async (tx) => {
    const subjects = await lockChosen(tx, actor.workspaceId, riskSubjectIds);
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
  const { status, riskSubjectId } = pipelines;
  const [{ total = 0, finished = 0, failed = 0, fetching = null } = {}] = await db
    .select({
      total: sql<number>`count(*)::int`,
      finished: sql<number>`count(*) filter (where ${status} >= ${PipelineStatus.Available})::int`,
      failed: sql<number>`count(*) filter (where ${status} = ${PipelineStatus.Error})::int`,
      fetching: sql<
        string[] | null
      >`json_agg(${riskSubjectId}) filter (where ${status} < ${PipelineStatus.RiskEngine})`,
    })
    .from(batchMembers)
    .innerJoin(pipelines, and(eq(pipelines.id, batchMembers.pipelineId), eq(batchMembers.batchId, batch.id)));
  const seconds = fetching && (await estimateSyncSeconds(db, settings, workspaceId, fetching));
  return { id: batch.id, total, finished, failed, estimatedSeconds: seconds === null ? null : Math.ceil(seconds) };
}
