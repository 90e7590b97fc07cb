import { eq, isNull, type SQL } from 'drizzle-orm';
import { TICKED_STEPS } from '../../../../lib/domain/closing-steps.ts';
import { rutFromBody } from '../../../../lib/domain/rut.ts';
import { yearAtHand } from '../../../../lib/domain/yearly-returns.ts';
import { today } from '../../../infra/clock.ts';
import { cpuModule } from '../../../infra/cpu/pool.ts';
import { type Db, inWorkspace, lockInTransaction } from '../../../infra/database/database.ts';
import { riskSubjects } from '../../../infra/database/schema/portfolio.ts';
import { standings } from '../../../infra/database/schema/standings.ts';
import type { Routes } from '../../../infra/feature.ts';
import type { Actor } from '../../../infra/http/api.ts';
import { Refusal } from '../../../infra/refusal.ts';
import type { Services } from '../../../infra/services.ts';
import { BOXES, f22 } from '../../../tax/forms/f22/lines.ts';
import { recordAudit, withdrawSummariesOf } from '../../accounts/index.ts';
import { addSubject, assign, endedPeriod, loadParameters, ownStanding, requireSubject } from '../../clients/index.ts';
import { tick } from '../../closing/index.ts';
import { estimateYear, saveTypedBy, startBatch } from '../../evaluation/index.ts';
import { ingest } from '../../records/index.ts';
import { STORIES, type Story } from './stories.ts';

/** Completes the estimates of a sample that has whole years, and files the earlier one as it stands. */
async function advanceYears(services: Services, actor: Actor, id: string, story: Story): Promise<void> {
  const { yearlyWages, regime, rutBody } = story;
  if (!yearlyWages || (regime !== 'pro-pyme' && regime !== 'pro-pyme-transparent')) return;
  const { wages, earlierLoss } = BOXES[regime];
  const year = yearAtHand(today());
  const type = (period: number, values: [{ code: number }, number][]) =>
    saveTypedBy(
      services.db,
      'Analista de ejemplo',
      id,
      String(period),
      new Map(values.map(([{ code }, value]) => [String(code), value])),
    );
  await type(year, [[wages, yearlyWages]]);
  await type(year - 1, [
    [wages, yearlyWages],
    [earlierLoss, 0],
  ]);
  const { codes } = await estimateYear(services, await requireSubject(services.db, actor.workspaceId, id), year - 1);
  const rows = Object.entries({ [f22.result.code]: 0, ...codes }).map(
    ([code, value]) => `${rutFromBody(rutBody)};${year};3${rutBody};24/04/${year};${code};${value}`,
  );
  const text = ['RUT;Año Tributario;Folio;Fecha Presentacion;Codigo;Valor', ...rows].join('\n');
  await ingest(services, actor, [{ name: `F22_${rutFromBody(rutBody)}.csv`, bytes: Buffer.from(text) }], {
    sample: true,
  });
}

/** Takes a sample's last month as far as its story says. Whoever loads them owns those that are under way. */
async function advanceMonth(services: Services, actor: Actor, id: string, { ticked }: Story): Promise<void> {
  if (!ticked) return;
  const set = { ownerId: actor.userId, contactName: 'Rosa Quilodrán', contactEmail: 'rosa@cliente.example' };
  await services.db.transaction((tx) => assign(tx, actor.workspaceId, { riskSubjectIds: [id], set }));
  for (const step of TICKED_STEPS.slice(0, TICKED_STEPS.indexOf(ticked) + 1))
    await tick(services, { ...actor, name: 'Analista de ejemplo' }, { id, period: endedPeriod(today()), step }).catch(
      (error: unknown) => {
        // Its records may have reached that step by themselves.
        if (!(error instanceof Refusal && error.code === 'step-not-open')) throw error;
      },
    );
}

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
  for (const { rutBody, name, segment, activityType, primaryOffice, regime = null } of STORIES) {
    const subject = { rut: rutFromBody(rutBody), name, segment, activityType, primaryOffice, regime, day20: true };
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
  for (const story of stories) {
    const id = waiting.get(rutFromBody(story.rutBody)) as string;
    await advanceYears(services, actor, id, story);
    await advanceMonth(services, actor, id, story);
  }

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

export const sampleRoutes: Routes = (services) => {
  const stateFor = async ({ workspaceId }: Actor) => ({ subjects: await countSamples(services.db, workspaceId) });

  return {
    countSamples: ({ user }) => stateFor(user),

    async loadSamples({ user }) {
      await loadSamples(services, user);
      return stateFor(user);
    },

    async removeSamples({ user }) {
      await removeSamples(services, user);
      return stateFor(user);
    },
  };
};
