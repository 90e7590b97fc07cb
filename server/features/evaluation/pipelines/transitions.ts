import { and, eq, sql } from 'drizzle-orm';
import type { Assessment, SourceReport } from '../../../../lib/contracts/assessment.ts';
import type { PipelineStatus } from '../../../../lib/domain/pipeline-status.ts';
import { now } from '../../../infra/clock.ts';
import type { Db } from '../../../infra/database/database.ts';
import { riskSubjects } from '../../../infra/database/schema/portfolio.ts';
import { pipelines } from '../../../infra/database/schema/runs.ts';
import { enqueue } from '../../../infra/queue.ts';
import type { Services } from '../../../infra/services.ts';
import type { Events } from '../../../infra/socket/events.ts';
import { lockSubjects, noteRun } from '../../clients/index.ts';
import { isAutomatic, type Run } from './store.ts';

/** Each is a queue of its own, so that no run waits behind a sync that it has nothing to do with. */
export const Lane = {
  /** The engine, and the whole of a run that fetches nothing. */
  Assess: 'pipeline-assess',
  AssessInBackground: 'pipeline-assess-background',
  Fetch: 'pipeline-fetch',
  FetchInBackground: 'pipeline-fetch-background',
} as const;

export const BACKGROUND_FETCHES = 2;
export const RESUME_JOB = 'sync-resume';

/** A job whose `background` is no longer its run's has been overtaken by a more urgent one, and does nothing. */
export interface RunTicket {
  pipelineId: string;
  workspaceId: string;
  background: boolean;
}

/** Sends each run to the lane of that kind that its urgency calls for. A person's goes before an automatic one. */
export async function sendTo(tx: Db, kind: 'Assess' | 'Fetch', runs: readonly Run[]): Promise<void> {
  const ticket = ({ id, workspaceId, background }: Run): RunTicket => ({ pipelineId: id, workspaceId, background });
  await enqueue(tx, { name: Lane[`${kind}InBackground`] }, runs.filter((run) => run.background).map(ticket));
  for (const run of runs.filter((run) => !run.background))
    await enqueue(tx, { name: Lane[kind] }, ticket(run), { priority: isAutomatic(run) ? 0 : 1 });
}

/** Call it after the commit. */
export function announce(events: Events, run: Run, riskAssessment?: Assessment): void {
  events.toWorkspace(run.workspaceId, 'pipelineStatusUpdate', {
    pipelineId: run.id,
    riskSubjectId: run.riskSubjectId,
    batchId: run.batchId,
    whatIf: run.whatIf,
    status: run.status,
    revision: run.revision,
    progress: run.progress,
    ...(riskAssessment ? { riskAssessment } : {}),
    ...(run.errorDetails ? { errorDetails: run.errorDetails } : {}),
  });
}

/** A run with nothing to fetch passes several stages in one write. Each is still told, with a revision of its own. */
export function announceMove(events: Events, seen: Run, run: Run, riskAssessment?: Assessment): void {
  for (let back = run.errorDetails ? 0 : run.status - seen.status - 1; back > 0; back--)
    announce(events, { ...run, status: (run.status - back) as PipelineStatus, revision: run.revision - back });
  announce(events, run, riskAssessment);
}

/**
 * Changes a run only if it still stands where the caller saw it. That is what makes a repeated job harmless.
 * What the caller has learnt of its sources and inputs is kept too.
 */
export async function revise(db: Db, seen: Run, changes: Partial<Run>): Promise<Run | undefined> {
  const { id, status, background, storedOnly, revision } = pipelines;
  const { sources, inputsRevision } = seen;
  const steps = Math.max(1, (changes.status ?? 0) - seen.status);
  const [revised] = await db
    .update(pipelines)
    .set({ sources, inputsRevision, ...changes, revisedAt: now(), revision: sql`${revision} + ${steps}` })
    .where(
      and(eq(id, seen.id), eq(status, seen.status), eq(background, seen.background), eq(storedOnly, seen.storedOnly)),
    )
    .returning();
  return revised;
}

/** A source that both stages read keeps its later answer. */
export const withReports = (run: Run, reports: SourceReport[]): Run => ({
  ...run,
  sources: [...new Map([...run.sources, ...reports].map((report) => [report.source, report])).values()],
});

/** Moves a run on, and with `handOver` to the engine's lane. It does nothing if the run had moved, or is gone. */
export async function advance(
  { db, events }: Services,
  seen: Run,
  { status = (seen.status + 1) as PipelineStatus, handOver = false } = {},
): Promise<void> {
  const run = await db.transaction(async (tx) => {
    await lockSubjects(tx, eq(riskSubjects.id, seen.riskSubjectId));
    const run = await revise(tx, seen, { status, progress: null });
    if (run) await noteRun(tx, run);
    if (run && handOver) await sendTo(tx, 'Assess', [run]);
    return run;
  });
  if (run) announceMove(events, seen, run);
}
