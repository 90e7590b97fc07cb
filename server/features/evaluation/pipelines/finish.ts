import { eq, inArray } from 'drizzle-orm';
import type { Assessment } from '../../../../lib/contracts/assessment.ts';
import { PipelineStatus } from '../../../../lib/domain/pipeline-status.ts';
import { now } from '../../../infra/clock.ts';
import type { Db } from '../../../infra/database/database.ts';
import { users } from '../../../infra/database/schema/identity.ts';
import { riskSubjects } from '../../../infra/database/schema/portfolio.ts';
import { batches, batchMembers, pipelineWatchers } from '../../../infra/database/schema/runs.ts';
import type { Services } from '../../../infra/services.ts';
import { announcePending, notify } from '../../accounts/index.ts';
import {
  headlineOf,
  loadStanding,
  lockSubjects,
  noteAssessment,
  noteRun,
  queueRefresh,
  type SubjectRow,
} from '../../clients/index.ts';
import { saveAssessment } from '../assessments/store.ts';
import type { EngineResult } from '../assessments/tasks.ts';
import { rememberSteps } from '../corrections/store.ts';
import { settleFollowUps } from '../follow-ups/store.ts';
import { closeBatches } from './batches.ts';
import { runNotification } from './notifications.ts';
import { changeSince, describeChange, unseenFindings } from './run-change.ts';
import { failedSources, type Run, runBefore } from './store.ts';
import { announceMove, revise } from './transitions.ts';

/** Ends a run, tells its watchers and closes its batches, all in one transaction. False if it had moved, or is gone. */
async function end(
  services: Services,
  seen: Run,
  write: (tx: Db, subject: SubjectRow) => Promise<Run | undefined>,
  assessment?: Assessment,
): Promise<boolean> {
  const { db, events } = services;
  const ended = await db.transaction(async (tx) => {
    const [subject] = await lockSubjects(tx, eq(riskSubjects.id, seen.riskSubjectId));
    const run = subject && (await write(tx, subject));
    if (!subject || !run) return undefined;
    await noteRun(tx, run);
    const watchers = tx
      .select({ id: pipelineWatchers.userId })
      .from(pipelineWatchers)
      .where(eq(pipelineWatchers.pipelineId, run.id));
    const itsBatches = tx
      .select({ id: batchMembers.batchId })
      .from(batchMembers)
      .where(eq(batchMembers.pipelineId, run.id));
    const told = await notify(tx, inArray(users.id, watchers), runNotification(run, subject));
    told.push(...(await closeBatches(tx, inArray(batches.id, itsBatches))));
    if (!run.whatIf) await queueRefresh(tx, subject.id, { changedSince: run.inputsRevision });
    return { run, told };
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
  const write = async (tx: Db, subject: SubjectRow) => {
    const sourceBroke = await hasNewFailure(tx, seen);
    const change = { ...(await changeSince(tx, await loadStanding(tx, subject.id), assessment)), sourceBroke };
    const differs = sourceBroke || change.previous?.level !== level || describeChange(change, level).length > 0;
    const newsworthy = differs && !seen.whatIf;
    const run = await revise(tx, seen, { status, ...headline, change, newsworthy, finishedAt: now() });
    if (!run) return undefined;
    await saveAssessment(tx, run.id, result);
    if (!run.whatIf) {
      await settleFollowUps(tx, subject.id, assessment);
      await rememberSteps(tx, subject.id, assessment.corrections.returns);
    }
    await noteAssessment(tx, run, assessment, run.storedOnly ? await unseenFindings(tx, run, assessment) : change.new);
    return run;
  };
  return end(services, seen, write, assessment);
}

/** The subject keeps its earlier assessment. */
export function fail(services: Services, seen: Run, errorDetails: string): Promise<boolean> {
  const status = PipelineStatus.Error;
  return end(services, seen, async (tx) => {
    const newsworthy = !seen.whatIf && (await runBefore(tx, seen))?.status !== status;
    return revise(tx, seen, { status, progress: null, errorDetails, newsworthy, finishedAt: now() });
  });
}
