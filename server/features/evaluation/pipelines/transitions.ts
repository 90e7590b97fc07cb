import { and, eq, type SQL, sql } from 'drizzle-orm';
import type { Assessment, SourceReport } from '../../../../lib/contracts/assessment.ts';
import type { Progress } from '../../../../lib/contracts/pipeline.ts';
import type { PipelineStatus } from '../../../../lib/domain/pipeline-status.ts';
import { now } from '../../../infra/clock.ts';
import type { Db } from '../../../infra/database/database.ts';
import { riskSubjects } from '../../../infra/database/schema/portfolio.ts';
import { pipelines } from '../../../infra/database/schema/runs.ts';
import type { Services } from '../../../infra/services.ts';
import type { Events } from '../../../infra/socket/events.ts';
import { noteRun, type SubjectRow } from '../../clients/index.ts';
import { enqueue, type Lane } from './lanes.ts';
import type { Run } from './store.ts';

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

/** Every transaction on a run takes its subject first, as a deletion does, so that the two never deadlock. */
export const lockSubjects = (tx: Db, where: SQL): Promise<SubjectRow[]> =>
  tx.select().from(riskSubjects).where(where).orderBy(riskSubjects.id).for('no key update');

/** Changes a run only if it still stands where the caller saw it. That is what makes a repeated job harmless. */
export async function revise(db: Db, seen: Run, changes: Partial<Run>): Promise<Run | undefined> {
  const [revised] = await db
    .update(pipelines)
    .set({ ...changes, revisedAt: now(), revision: sql`${pipelines.revision} + 1` })
    .where(and(eq(pipelines.id, seen.id), eq(pipelines.status, seen.status), eq(pipelines.background, seen.background)))
    .returning();
  return revised;
}

export interface RunState {
  run: Run;
  subject: SubjectRow;
}

/** Moves a run to its next stage, and with `handTo` to another job. Undefined if it had moved, or is gone. */
export async function advance(
  { db, queue, events }: Services,
  seen: Run,
  { reports = [], handTo }: { reports?: SourceReport[]; handTo?: Lane } = {},
): Promise<RunState | undefined> {
  const status = (seen.status + 1) as PipelineStatus;
  // A source that both stages read keeps its later answer.
  const sources = [...new Map([...seen.sources, ...reports].map((report) => [report.source, report])).values()];
  const state = await db.transaction(async (tx) => {
    const [subject] = await lockSubjects(tx, eq(riskSubjects.id, seen.riskSubjectId));
    const run = await revise(tx, seen, { status, progress: null, sources });
    if (!subject || !run) return undefined;
    await noteRun(tx, run);
    if (handTo) await enqueue(queue, tx, handTo, [run]);
    return { run, subject };
  });
  if (state) announce(events, state.run);
  return state;
}

/** False if the run has left that stage, or is gone. */
export async function reportProgress({ db, events }: Services, seen: Run, progress: Progress): Promise<boolean> {
  const run = await revise(db, seen, { progress });
  if (run) announce(events, run);
  return run !== undefined;
}
