import { setTimeout as sleep } from 'node:timers/promises';
import { eq } from 'drizzle-orm';
import type { SourceReport } from '../../../../lib/contracts/assessment.ts';
import { UNREAD_SOURCE } from '../../../../lib/contracts/known-exposure.ts';
import { isRunning, PipelineStatus } from '../../../../lib/domain/pipeline-status.ts';
import { msSince } from '../../../infra/clock.ts';
import { SPARE_CORES } from '../../../infra/cpu/pool.ts';
import { inWorkspace } from '../../../infra/database/database.ts';
import { riskSubjects } from '../../../infra/database/schema/portfolio.ts';
import { batches, pipelines } from '../../../infra/database/schema/runs.ts';
import { standings } from '../../../infra/database/schema/standings.ts';
import type { Job, JobContext } from '../../../infra/queue.ts';
import type { Services } from '../../../infra/services.ts';
import { ownStanding, type SubjectRow } from '../../clients/index.ts';
import { fetchPublicSources, fetchTaxpayerRecords, reportUnread, willFetch } from '../../sii/index.ts';
import { assessSubject, hasTaxRecords } from '../assessments/assess-subject.ts';
import { closeAbandonedBatches } from './batches.ts';
import { complete, fail } from './finish.ts';
import { isAutomatic, type Run } from './store.ts';
import {
  advance,
  announce,
  BACKGROUND_FETCHES,
  Lane,
  type RunTicket,
  revise,
  sendTo,
  withReports,
} from './transitions.ts';

const UNEXPECTED_FAILURE =
  'La evaluación falló por un error inesperado. Tus archivos y evaluaciones anteriores siguen intactos. ' +
  'Vuelve a evaluar; si se repite, avisa a quien administra Sereno.';

interface RunState {
  run: Run;
  subject: SubjectRow;
}

/** Stage 2 or 3. The fetch is cut short once its run is found to have moved on, or to be gone. */
async function fetchStage(
  { services, signal }: JobContext,
  { run, subject }: RunState,
  stage = run.status,
): Promise<SourceReport[]> {
  if (subject.sample || run.storedOnly) return [];
  const fetchSources = stage === PipelineStatus.ExternalScrapper ? fetchPublicSources : fetchTaxpayerRecords;
  const overtaken = new AbortController();
  let reported = Promise.resolve();
  try {
    return await fetchSources({
      services,
      subject,
      actor: { workspaceId: run.workspaceId, userId: run.createdById, name: run.createdBy },
      asOf: run.asOf,
      background: run.background,
      signal: AbortSignal.any([signal, overtaken.signal]),
      onProgress(progress) {
        reported = reported
          .then(async () => {
            const revised = await revise(services.db, run, { progress });
            if (revised) announce(services.events, revised);
            else overtaken.abort();
          })
          .catch((err) => services.log.warn({ err, pipelineId: run.id }, 'progress was not stored'));
        return reported;
      },
    });
  } catch (error) {
    if (overtaken.signal.aborted) return [];
    throw error;
  } finally {
    await reported;
  }
}

function noDataMessage(failures: readonly SourceReport[]): string {
  // What stopped the taxpayer's own records comes last, and matters most.
  const causes = new Set(failures.toReversed().map(({ message }) => message));
  return [
    'No hay datos para evaluar.',
    ...causes,
    'También puedes subir sus registros de compras y ventas y sus F29, y volver a evaluar.',
  ].join(' ');
}

/** Stage 4, and the end. False if the run had moved, or is gone. */
async function engineStage({ services, signal }: JobContext, { run: seen, subject }: RunState): Promise<boolean> {
  const asked = seen.sources.filter(({ source }) => source !== UNREAD_SOURCE);
  const failures = asked.filter(({ outcome }) => outcome === 'failed');
  const run = { ...seen, sources: [...(await reportUnread(services.db, subject, seen.asOf, failures)), ...asked] };
  if (failures.length > 0 && !run.storedOnly && !(await hasTaxRecords(services.db, subject.id)))
    return fail(services, run, noDataMessage(failures));
  const result = await assessSubject(services, subject, run.asOf, run.sources);
  if (result) return complete(services, run, result);
  // A process that is stopping takes its CPU pool with it.
  signal.throwIfAborted();
  return fail(services, run, UNEXPECTED_FAILURE);
}

const ANNOUNCEMENT_MS = 200;

/** The ticket's run, while it is still this job's to move. */
async function currentState(services: Services, ticket: RunTicket): Promise<RunState | undefined> {
  const [state] = await services.db
    .select({ run: pipelines, subject: riskSubjects, inputsRevision: standings.inputsRevision })
    .from(pipelines)
    .innerJoin(riskSubjects, eq(riskSubjects.id, pipelines.riskSubjectId))
    .innerJoin(standings, ownStanding)
    .where(eq(pipelines.id, ticket.pipelineId));
  if (!state) await closeAbandonedBatches(services, inWorkspace(batches, ticket.workspaceId));
  if (!state || !isRunning(state.run.status) || state.run.background !== ticket.background) return undefined;
  // The revision comes with the profile and before the other inputs, so a change that the engine misses outdates its result.
  return { subject: state.subject, run: { ...state.run, inputsRevision: state.inputsRevision } };
}

/**
 * The node that queued a job announces the run's status just after its commit. A worker on another node leaves time
 * for that event to arrive, or the next status could overtake it.
 */
async function yieldToAnnouncement({ settings }: Services, { revisedAt }: Run): Promise<void> {
  const waitMs = Math.min(ANNOUNCEMENT_MS, ANNOUNCEMENT_MS - msSince(revisedAt));
  if (settings.databaseUrl && waitMs > 0) await sleep(waitMs);
}

/** Takes a run that fetches nothing one move on. True once this lane is done with it. */
async function assessStep(context: JobContext, state: RunState): Promise<boolean> {
  const { services } = context;
  const { run: seen, subject } = state;
  if (seen.status === PipelineStatus.RiskEngine) return engineStage(context, state);
  // While it was queued, online sources may have been turned on, or it may have become a person's.
  if (!seen.storedOnly && (await willFetch(services.db, services.settings, subject))) {
    await sendTo(services.db, 'Fetch', [seen]);
    return true;
  }
  const run = withReports(seen, [
    ...(await fetchStage(context, state, PipelineStatus.ExternalScrapper)),
    ...(await fetchStage(context, state, PipelineStatus.InternalScrapper)),
  ]);
  // One that nobody is watching stays queued until it ends, so that a person's can take its place.
  if (run.background || isAutomatic(run)) return engineStage(context, { run, subject });
  await advance(services, run, { status: PipelineStatus.RiskEngine });
  return false;
}

async function fetchStep(context: JobContext, state: RunState): Promise<boolean> {
  const { status } = state.run;
  if (status === PipelineStatus.RiskEngine) return true;
  const run = withReports(state.run, status === PipelineStatus.Initiated ? [] : await fetchStage(context, state));
  await advance(context.services, run, { handOver: status === PipelineStatus.InternalScrapper });
  return false;
}

/** Repeats a step until it is done with the run. Where another worker moved it first, it carries on from there. */
async function drive(ticket: RunTicket, context: JobContext, step: typeof assessStep): Promise<void> {
  let state = await currentState(context.services, ticket);
  if (state) await yieldToAnnouncement(context.services, state.run);
  while (state) {
    context.signal.throwIfAborted();
    state = (await step(context, state)) ? undefined : await currentState(context.services, ticket);
  }
}

const laneJob = (name: string, step: typeof assessStep, concurrency: number): Job<RunTicket> => ({
  name,
  concurrency,
  run: (ticket, context) => drive(ticket, context, step),
  giveUp: (ticket, context) => drive(ticket, context, (_, { run }) => fail(context.services, run, UNEXPECTED_FAILURE)),
});

export const laneJobs = [
  laneJob(Lane.Assess, assessStep, Math.max(2, SPARE_CORES)),
  // More than there are threads, since each spends part of its time in the database.
  { ...laneJob(Lane.AssessInBackground, assessStep, SPARE_CORES + 3), batchSize: 5, background: true },
  // These mostly wait on the SII's pace, which they share: a batch takes few turns, and leaves the rest to users.
  laneJob(Lane.Fetch, fetchStep, 6),
  laneJob(Lane.FetchInBackground, fetchStep, BACKGROUND_FETCHES),
];
