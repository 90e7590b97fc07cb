import { eq, inArray } from 'drizzle-orm';
import type { Assessment } from '../../../lib/contracts/assessment.ts';
import { knownExposure } from '../../../lib/contracts/known-exposure.ts';
import { PipelineStatus } from '../../../lib/domain/pipeline-status.ts';
import { now } from '../../infra/clock.ts';
import type { Db } from '../../infra/database/database.ts';
import { users } from '../../infra/database/schema/identity.ts';
import { riskSubjects } from '../../infra/database/schema/portfolio.ts';
import { batches, batchMembers, pipelineWatchers } from '../../infra/database/schema/runs.ts';
import type { Services } from '../../infra/services.ts';
import { type EngineResult, findingMarks, saveAssessment } from '../assessments/index.ts';
import { announcePending, notify } from '../notifications/index.ts';
import { recordRun, type SubjectRow } from '../risk-subjects/index.ts';
import { closeBatches } from './close-batches.ts';
import { runNotice } from './notices.ts';
import { changeSince, describeChange } from './run-change.ts';
import { failedSources, type Run, runBefore } from './store.ts';
import { announce, lockSubjects, revise } from './transitions.ts';

/** Ends a run, tells its watchers and closes its batches, all in one transaction. False if it had moved, or is gone. */
async function end(
  { db, events }: Services,
  seen: Run,
  write: (tx: Db, subject: SubjectRow) => Promise<Run | undefined>,
  assessment?: Assessment,
): Promise<boolean> {
  const ended = await db.transaction(async (tx) => {
    const [subject] = await lockSubjects(tx, eq(riskSubjects.id, seen.riskSubjectId));
    const run = subject && (await write(tx, subject));
    if (!subject || !run) return undefined;
    const watchers = tx
      .select({ id: pipelineWatchers.userId })
      .from(pipelineWatchers)
      .where(eq(pipelineWatchers.pipelineId, run.id));
    const itsBatches = tx
      .select({ id: batchMembers.batchId })
      .from(batchMembers)
      .where(eq(batchMembers.pipelineId, run.id));
    const told = await notify(tx, inArray(users.id, watchers), runNotice(run, subject));
    return { run, told: [...told, ...(await closeBatches(tx, inArray(batches.id, itsBatches)))] };
  });
  if (!ended) return false;
  announce(events, ended.run, assessment);
  announcePending(events, ended.told);
  return true;
}

function headlineOf(assessment: Assessment) {
  const { level, score, coverage } = assessment;
  const { determined, contingent } = knownExposure(assessment);
  return {
    level,
    score,
    exposure: determined,
    contingentExposure: contingent,
    periodsReconciled: coverage.filter(({ reconciled }) => reconciled).length,
    periodsInRange: coverage.length,
  };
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
    const change = { ...(await changeSince(tx, subject.assessment, assessment)), sourceBroke };
    const newsworthy = sourceBroke || change.previous?.level !== level || describeChange(change, level).length > 0;
    const finishedAt = now();
    const run = await revise(tx, seen, { status, ...headline, change, newsworthy, finishedAt });
    if (!run) return undefined;
    await saveAssessment(tx, run.id, result);
    const summary = {
      ...headline,
      pipelineId: run.id,
      assessedAt: finishedAt.toISOString(),
      asOf: run.asOf,
      provisional: assessment.exposure.provisional,
      findingCount: findingMarks(assessment).filter(({ state }) => state === 'open').length,
      newFindingCount: change.new,
    };
    await recordRun(tx, subject.id, { pipelineId: run.id, status, summary });
    return run;
  };
  return end(services, seen, write, assessment);
}

/** The subject keeps its earlier assessment. */
export function fail(services: Services, seen: Run, errorDetails: string): Promise<boolean> {
  const status = PipelineStatus.Error;
  return end(services, seen, async (tx, subject) => {
    const newsworthy = (await runBefore(tx, seen))?.status !== status;
    const run = await revise(tx, seen, { status, progress: null, errorDetails, newsworthy, finishedAt: now() });
    if (run) await recordRun(tx, subject.id, { pipelineId: run.id, status });
    return run;
  });
}
