import { eq, inArray } from 'drizzle-orm';
import type { Assessment } from '../../../../lib/contracts/assessment.ts';
import { PipelineStatus } from '../../../../lib/domain/pipeline-status.ts';
import { now } from '../../../infra/clock.ts';
import type { Db } from '../../../infra/database/database.ts';
import { users } from '../../../infra/database/schema/identity.ts';
import { riskSubjects } from '../../../infra/database/schema/portfolio.ts';
import { batches, batchMembers, pipelineWatchers } from '../../../infra/database/schema/runs.ts';
import { enqueue } from '../../../infra/queue.ts';
import type { Services } from '../../../infra/services.ts';
import { announcePending, notify } from '../../accounts/index.ts';
import {
  type Client,
  headlineOf,
  loadStanding,
  lockSubjects,
  noteAssessment,
  noteRun,
  queueRefresh,
  type SubjectRow,
} from '../../clients/index.ts';
import { syncsToResume } from '../../sii/index.ts';
import { saveAssessment } from '../assessments/store.ts';
import type { EngineResult } from '../assessments/tasks.ts';
import { rememberSteps } from '../corrections/store.ts';
import { settleFollowUps } from '../follow-ups/store.ts';
import { closeBatches } from './batches.ts';
import { runNotification } from './notifications.ts';
import { changeSince, describeChange, unseenFindings } from './run-change.ts';
import { failedSources, isAutomatic, type Run, runBefore } from './store.ts';
import { announceMove, RESUME_JOB, revise } from './transitions.ts';

/** Gives the users to tell. */
async function tellAndCloseBatches(tx: Db, run: Run, subject: SubjectRow): Promise<string[]> {
  const watchers = tx
    .select({ id: pipelineWatchers.userId })
    .from(pipelineWatchers)
    .where(eq(pipelineWatchers.pipelineId, run.id));
  const itsBatches = tx
    .select({ id: batchMembers.batchId })
    .from(batchMembers)
    .where(eq(batchMembers.pipelineId, run.id));
  const told = await notify(tx, inArray(users.id, watchers), runNotification(run, subject));
  return [...told, ...(await closeBatches(tx, inArray(batches.id, itsBatches)))];
}

/** Ends a run, with all that follows, in one transaction. False if it had moved, or is gone. */
async function end(
  { db, events }: Services,
  seen: Run,
  write: (tx: Db, client: Client) => Promise<Run | undefined>,
  assessment?: Assessment,
): Promise<boolean> {
  const ended = await db.transaction(async (tx) => {
    const [subject] = await lockSubjects(tx, eq(riskSubjects.id, seen.riskSubjectId));
    if (!subject) return undefined;
    const standing = await loadStanding(tx, subject.id);
    const run = await write(tx, { subject, standing });
    if (!run) return undefined;
    if (!run.whatIf && standing.inputsRevision > run.inputsRevision) await queueRefresh(tx, subject.id);
    // A turn at the SII is free, and this very sync may have left months for later.
    if (!run.storedOnly && (await syncsToResume(tx, undefined, 1)).length > 0)
      await enqueue(tx, { name: RESUME_JOB }, {});
    // Whoever waited for it would have taken it over.
    const unwatched = isAutomatic(run) && seen.status === PipelineStatus.Initiated;
    return { run, told: unwatched ? [] : await tellAndCloseBatches(tx, run, subject) };
  });
  if (!ended) return false;
  announceMove(events, seen, ended.run, assessment);
  announcePending(events, ended.told);
  return true;
}

async function hasNewFailure(tx: Db, run: Run): Promise<boolean> {
  const failures = failedSources(run);
  const earlier = failures.length > 0 && (await runBefore(tx, run));
  const known = new Set(earlier ? failedSources(earlier).map(({ source }) => source) : []);
  return failures.some(({ source }) => !known.has(source));
}

export function complete(services: Services, seen: Run, result: EngineResult): Promise<boolean> {
  const { assessment } = result;
  const status = PipelineStatus.Available;
  const headline = headlineOf(assessment);
  const { level } = assessment;
  const write = async (tx: Db, client: Client) => {
    const sourceBroke = await hasNewFailure(tx, seen);
    const change = { ...(await changeSince(tx, client.standing, assessment)), sourceBroke };
    const differs = sourceBroke || change.previous?.level !== level || describeChange(change, level).length > 0;
    const newsworthy = differs && !seen.whatIf;
    const run = await revise(tx, seen, { status, ...headline, change, newsworthy, finishedAt: now() });
    if (!run) return undefined;
    await saveAssessment(tx, run.id, result);
    if (run.whatIf) return run;
    await settleFollowUps(tx, run.riskSubjectId, assessment);
    await rememberSteps(tx, run.riskSubjectId, assessment.corrections.returns);
    const unseen = run.storedOnly ? await unseenFindings(tx, run, assessment) : change.new;
    await noteAssessment(tx, client, run, assessment, unseen);
    return run;
  };
  return end(services, seen, write, assessment);
}

/** The subject keeps its earlier assessment. */
export function fail(services: Services, seen: Run, errorDetails: string): Promise<boolean> {
  const status = PipelineStatus.Error;
  return end(services, seen, async (tx) => {
    const newsworthy = !seen.whatIf && (await runBefore(tx, seen))?.status !== status;
    const run = await revise(tx, seen, { status, progress: null, errorDetails, newsworthy, finishedAt: now() });
    if (run) await noteRun(tx, run);
    return run;
  });
}
