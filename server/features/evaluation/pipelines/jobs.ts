import { availableParallelism } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { eq } from 'drizzle-orm';
import type { SourceReport } from '../../../../lib/contracts/assessment.ts';
import { isRunning, PipelineStatus } from '../../../../lib/domain/pipeline-status.ts';
import { msSince } from '../../../infra/clock.ts';
import { inWorkspace } from '../../../infra/database/database.ts';
import { riskSubjects } from '../../../infra/database/schema/portfolio.ts';
import { batches, pipelines } from '../../../infra/database/schema/runs.ts';
import { standings } from '../../../infra/database/schema/standings.ts';
import type { Job, JobContext } from '../../../infra/queue.ts';
import type { Services } from '../../../infra/services.ts';
import { loadStanding, selectClients } from '../../clients/index.ts';
import { fetchPublicSources, fetchTaxpayerRecords, willFetch } from '../../sii/index.ts';
import { assessSubject, hasTaxRecords } from '../assessments/assess-subject.ts';
import { closeAbandonedBatches } from './batches.ts';
import { complete, fail } from './finish.ts';
import { failedSources, isAutomatic, type Run } from './store.ts';
import {
  advance,
  announce,
  fetchLane,
  Lane,
  type RunState,
  type RunTicket,
  revise,
  sendTo,
  withReports,
} from './transitions.ts';

const UNEXPECTED_FAILURE =
  'La evaluación falló por un error inesperado. Tus archivos y evaluaciones anteriores siguen intactos. ' +
  'Vuelve a evaluar; si se repite, avisa a quien administra Sereno.';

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
async function engineStage({ services, signal }: JobContext, seen: Run): Promise<boolean> {
  // The revision is read before the inputs, so a change that the engine may miss leaves its result outdated.
  const [client] = await selectClients(services.db).where(eq(standings.riskSubjectId, seen.riskSubjectId));
  if (!client) return false;
  const { subject, standing } = client;
  const run = { ...seen, inputsRevision: standing.inputsRevision };
  const failures = failedSources(run);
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
    .select({ run: pipelines, subject: riskSubjects })
    .from(pipelines)
    .innerJoin(riskSubjects, eq(riskSubjects.id, pipelines.riskSubjectId))
    .where(eq(pipelines.id, ticket.pipelineId));
  if (!state) await closeAbandonedBatches(services, inWorkspace(batches, ticket.workspaceId));
  return state && isRunning(state.run.status) && state.run.background === ticket.background ? state : undefined;
}

/**
 * The node that queued a job announces the run's status just after its commit. A worker on another node leaves time
 * for that event to arrive, or the next status could overtake it.
 */
async function yieldToAnnouncement({ settings }: Services, { revisedAt }: Run): Promise<void> {
  const waitMs = Math.min(ANNOUNCEMENT_MS, ANNOUNCEMENT_MS - msSince(revisedAt));
  if (settings.databaseUrl && waitMs > 0) await sleep(waitMs);
}

/** A run that fetches nothing. One that no person waits for stays queued until it ends, so a person's can take its place. */
async function driveOffline(context: JobContext, state: RunState): Promise<RunState | 'ended' | undefined> {
  const run = withReports(state.run, [
    ...(await fetchStage(context, state, PipelineStatus.ExternalScrapper)),
    ...(await fetchStage(context, state, PipelineStatus.InternalScrapper)),
  ]);
  if (run.background || isAutomatic(run)) return (await engineStage(context, run)) ? 'ended' : undefined;
  return advance(context.services, run, { status: PipelineStatus.RiskEngine });
}

/** Takes a run as far as its lane goes. Where another worker moved it first, it carries on from there. */
async function drive(lane: Lane, ticket: RunTicket, context: JobContext): Promise<void> {
  const { services, signal } = context;
  let state = await currentState(services, ticket);
  if (state) await yieldToAnnouncement(services, state.run);
  while (state) {
    signal.throwIfAborted();
    const { run, subject } = state;
    let next: RunState | 'ended' | undefined;
    if (run.status === PipelineStatus.RiskEngine) {
      if (lane !== Lane.Assess || (await engineStage(context, run))) return;
    } else if (lane !== Lane.Assess) {
      const reports = run.status === PipelineStatus.Initiated ? [] : await fetchStage(context, state);
      const fetched = run.status === PipelineStatus.InternalScrapper;
      next = await advance(services, withReports(run, reports), fetched ? { handTo: Lane.Assess } : {});
    } else if (!run.storedOnly && (await willFetch(services.db, services.settings, subject)))
      // While it was queued, online sources were turned on, or it became a person's.
      return sendTo(services.db, fetchLane(run.background), [run]);
    else next = await driveOffline(context, state);
    if (next === 'ended') return;
    state = next ?? (await currentState(services, ticket));
  }
}

const laneJob = (lane: Lane, concurrency: number): Job<RunTicket> => ({
  name: lane,
  concurrency,
  run: (ticket, context) => drive(lane, ticket, context),
  async giveUp(ticket, { services }) {
    let state = await currentState(services, ticket);
    while (state) {
      // Or its client would seem changed since, and be tried again without end.
      const { inputsRevision } = await loadStanding(services.db, state.subject.id);
      if (await fail(services, { ...state.run, inputsRevision }, UNEXPECTED_FAILURE)) return;
      state = await currentState(services, ticket);
    }
  },
});

export const laneJobs = [
  laneJob(Lane.Assess, Math.max(2, availableParallelism() - 1)),
  // These mostly wait on the SII's pace, which they share: a batch takes few turns, and leaves the rest to users.
  laneJob(Lane.Fetch, 6),
  laneJob(Lane.FetchInBackground, 2),
];
