import { availableParallelism } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { eq } from 'drizzle-orm';
import { isRunning, PipelineStatus } from '../../../../lib/domain/pipeline-status.ts';
import { msSince } from '../../../infra/clock.ts';
import { inWorkspace } from '../../../infra/database/database.ts';
import { riskSubjects } from '../../../infra/database/schema/portfolio.ts';
import { batches, pipelines } from '../../../infra/database/schema/runs.ts';
import type { Job, JobContext } from '../../../infra/queue.ts';
import type { Services } from '../../../infra/services.ts';
import { willFetch } from '../../sii/index.ts';
import { closeAbandonedBatches } from './close-batches.ts';
import { fail } from './finish.ts';
import { fetchLane, Lane, type RunTicket } from './lanes.ts';
import { engineStage, fetchStage, UNEXPECTED_FAILURE } from './stages.ts';
import type { Run } from './store.ts';
import { advance, type RunState } from './transitions.ts';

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

/** Takes a run as far as its lane goes. Where another worker moved it first, it carries on from there. */
async function drive(lane: Lane, ticket: RunTicket, context: JobContext): Promise<void> {
  const { services, signal } = context;
  let state = await currentState(services, ticket);
  if (state) await yieldToAnnouncement(services, state.run);
  while (state) {
    signal.throwIfAborted();
    const { run, subject } = state;
    let next: RunState | undefined;
    if (run.status === PipelineStatus.RiskEngine) {
      if (lane !== Lane.Assess || (await engineStage(context, state))) return;
    } else if (run.status === PipelineStatus.Initiated) {
      // Online sources may have been turned on while it was queued.
      const misplaced =
        lane === Lane.Assess && !run.storedOnly && (await willFetch(services.db, services.settings, subject));
      next = await advance(services, run, misplaced ? { handTo: fetchLane(run.background) } : {});
      if (next && misplaced) return;
    } else {
      const reports = await fetchStage(context, state);
      const fetched = lane !== Lane.Assess && run.status === PipelineStatus.InternalScrapper;
      next = await advance(services, run, fetched ? { reports, handTo: Lane.Assess } : { reports });
    }
    state = next ?? (await currentState(services, ticket));
  }
}

const laneJob = (lane: Lane, concurrency: number): Job<RunTicket> => ({
  name: lane,
  concurrency,
  run: (ticket, context) => drive(lane, ticket, context),
  async giveUp(ticket, { services }) {
    let state = await currentState(services, ticket);
    while (state && !(await fail(services, state.run, UNEXPECTED_FAILURE)))
      state = await currentState(services, ticket);
  },
});

export const laneJobs = [
  laneJob(Lane.Assess, Math.max(2, availableParallelism() - 1)),
  // These mostly wait on the SII's pace, which they share: a batch takes few turns, and leaves the rest to users.
  laneJob(Lane.Fetch, 6),
  laneJob(Lane.FetchInBackground, 2),
];
