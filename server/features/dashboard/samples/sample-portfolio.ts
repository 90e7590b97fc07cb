import { eq, isNull, type SQL } from 'drizzle-orm';
import { rutFromBody } from '../../../../lib/domain/rut.ts';
import { today } from '../../../infra/clock.ts';
import { cpuModule } from '../../../infra/cpu/pool.ts';
import { type Db, inWorkspace, lockInTransaction } from '../../../infra/database/database.ts';
import { riskSubjects } from '../../../infra/database/schema/portfolio.ts';
import { standings } from '../../../infra/database/schema/standings.ts';
import type { Actor } from '../../../infra/http/api.ts';
import type { Services } from '../../../infra/services.ts';
import { recordAudit, withdrawSummariesOf } from '../../accounts/index.ts';
import { addSubject, loadParameters, ownStanding } from '../../clients/index.ts';
import { startBatch } from '../../evaluation/index.ts';
import { ingest } from '../../records/index.ts';
import { advanceMonth } from './sample-month.ts';
import { STORIES } from './stories.ts';

const writer = cpuModule<typeof import('./sample-files.ts')>(new URL('./sample-files.js', import.meta.url));

const samplesOf = (workspaceId: string, condition?: SQL) =>
  inWorkspace(riskSubjects, workspaceId, eq(riskSubjects.sample, true), condition);

export const countSamples = (db: Db, workspaceId: string): Promise<number> =>
  db.$count(riskSubjects, samplesOf(workspaceId));

const neverRun = (db: Db, workspaceId: string) =>
  db
    .select({ id: riskSubjects.id, rut: riskSubjects.rut })
    .from(riskSubjects)
    .innerJoin(standings, ownStanding)
    .where(samplesOf(workspaceId, isNull(standings.latestPipelineId)));

async function addMissing(tx: Db, services: Services, workspaceId: string): Promise<void> {
  await lockInTransaction(tx, `samples ${workspaceId}`);
  const present = await tx.select({ rut: riskSubjects.rut }).from(riskSubjects).where(samplesOf(workspaceId));
  for (const { rutBody, name, segment, activityType, primaryOffice } of STORIES) {
    const subject = { rut: rutFromBody(rutBody), name, segment, activityType, primaryOffice, day20: true };
    if (!present.some(({ rut }) => rut === subject.rut))
      await addSubject(tx, services, workspaceId, subject, { sample: true });
  }
}

/** Does only what is left to do, so a second call changes nothing, or completes one that was cut short. */
export async function loadSamples(services: Services, actor: Actor): Promise<void> {
  const { db, cpu } = services;
  const { workspaceId } = actor;
  await db.transaction((tx) => addMissing(tx, services, workspaceId));

  const waiting = new Map((await neverRun(db, workspaceId)).map(({ rut, id }) => [rut, id]));
  const stories = STORIES.filter(({ rutBody }) => waiting.has(rutFromBody(rutBody)));
  if (stories.length === 0) return;
  const parameters = await loadParameters(db, workspaceId);
  const files = await cpu.run(writer, 'sampleFiles', { stories, today: today(), parameters });
  await ingest(services, actor, files, { sample: true });
  for (const story of stories)
    await advanceMonth(services, actor, waiting.get(rutFromBody(story.rutBody)) as string, story);

  // Asked again, as another call may have started them meanwhile.
  const ids = (await neverRun(db, workspaceId)).map(({ id }) => id);
  if (ids.length > 0) await startBatch(services, actor, ids);
}

/** Their files, runs and notifications go with them. */
export async function removeSamples({ db, events }: Services, actor: Actor): Promise<void> {
  const removed = await db.transaction(async (tx) => {
    const removed = await tx
      .delete(riskSubjects)
      .where(samplesOf(actor.workspaceId))
      .returning({ id: riskSubjects.id });
    if (removed.length > 0) await recordAudit(tx, actor, 'deletion', 'Cartera de ejemplo');
    const ids = removed.map(({ id }) => id);
    await withdrawSummariesOf(tx, ids);
    return ids;
  });
  events.toWorkspace(actor.workspaceId, 'workspaceChanged', { topics: [], removed });
}
