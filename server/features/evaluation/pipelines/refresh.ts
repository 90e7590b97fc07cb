import { and, eq, gt, inArray, isNotNull, type SQL, sql } from 'drizzle-orm';
import type { CalendarDate } from '../../../../lib/domain/calendar-date.ts';
import { keepsCutOff } from '../../../../lib/domain/outdated.ts';
import { PipelineStatus } from '../../../../lib/domain/pipeline-status.ts';
import { santiagoDate } from '../../../../lib/domain/santiago-time.ts';
import { today } from '../../../infra/clock.ts';
import { inWorkspace, isUuid } from '../../../infra/database/database.ts';
import { riskSubjects } from '../../../infra/database/schema/portfolio.ts';
import { pipelines } from '../../../infra/database/schema/runs.ts';
import { type Standing, standings } from '../../../infra/database/schema/standings.ts';
import type { Actor } from '../../../infra/http/api.ts';
import type { Job } from '../../../infra/queue.ts';
import type { Services } from '../../../infra/services.ts';
import { unfinishedJobData } from '../../../infra/unfinished-jobs.ts';
import {
  endedPeriod,
  lockSubjects,
  outdatedReasons,
  queueRefresh,
  REFRESH_JOB,
  type RefreshTicket,
  selectClients,
  subjectNotFound,
  viewCondition,
} from '../../clients/index.ts';
import { keepDrafted } from '../drafts/upkeep.ts';
import { RUNS_PER_STATEMENT } from './batches.ts';
import { dispatch, openRuns, promote } from './start.ts';
import { type Run, underWay } from './store.ts';
import { announce, Lane } from './transitions.ts';

function cutOffOf(standing: Standing): CalendarDate {
  const { asOf } = standing;
  return asOf && asOf < today() && keepsCutOff(outdatedReasons(standing, today())) ? asOf : today();
}

/** Starts an automatic run for each of `among` that meets `when` and has none under way. Says how many. */
async function openAutomaticRuns(services: Services, actor: Actor, among: SQL | undefined, when: SQL | undefined) {
  const scope = inWorkspace(riskSubjects, actor.workspaceId, among);
  const created = await services.db.transaction(async (tx) => {
    const background = (await lockSubjects(tx, scope)).length > 1;
    const clients = await selectClients(tx).where(and(scope, when));
    const cutOffs = clients.map(({ standing }) => cutOffOf(standing));
    const created: Run[] = [];
    for (const asOf of new Set(cutOffs)) {
      const subjects = clients.filter((_, index) => cutOffs[index] === asOf).map(({ subject }) => subject);
      for (let from = 0; from < subjects.length; from += RUNS_PER_STATEMENT) {
        const slice = subjects.slice(from, from + RUNS_PER_STATEMENT);
        const opened = await openRuns(services, tx, actor, slice, { asOf, storedOnly: true, background });
        if (!background) for (const run of opened.alreadyUnderWay) await promote(services, tx, run);
        created.push(...opened.created);
      }
    }
    return created;
  });
  for (const run of created) announce(services.events, run);
  return created.length;
}

/** On request, and also for what time or a new release has outdated. */
export async function refreshOutdated(services: Services, actor: Actor, ids?: readonly string[]): Promise<number> {
  const among = ids && inArray(riskSubjects.id, ids.filter(isUuid));
  if (among && (await services.db.$count(riskSubjects, inWorkspace(riskSubjects, actor.workspaceId, among))) === 0)
    throw subjectNotFound();
  return openAutomaticRuns(services, actor, among, viewCondition('outdated'));
}

const changed = and(isNotNull(standings.latestPipelineId), gt(standings.inputsRevision, standings.assessedRevision));

/** What `inputsChanged` queues. A run that is under way and misses the change queues it again as it ends. */
export const refreshJob: Job<RefreshTicket> = {
  name: REFRESH_JOB,
  concurrency: 2,
  async run({ workspaceId, client }, { services }) {
    const among = client && eq(riskSubjects.id, client.id);
    const latest = client && and(eq(standings.riskSubjectId, client.id), eq(standings.inputsRevision, client.revision));
    if (latest && (await services.db.$count(standings, latest)) === 0) return;
    await openAutomaticRuns(services, { workspaceId, userId: null, name: 'Sereno' }, among, changed);
    await keepDrafted(services, workspaceId, endedPeriod(today()), among);
  },
};

const ticket = sql`jsonb_build_object('pipelineId', ${pipelines.id}, 'workspaceId', ${pipelines.workspaceId}, 'background', ${pipelines.background})`;

/** A run and its job are written together, so one statement never sees the first alone unless the job was lost. */
const stranded = and(underWay, sql`${ticket} not in (${unfinishedJobData(Object.values(Lane))})`);

/** pg-boss drops a job that has waited 14 days, as over a holiday, and a command such as an import queues none. */
export const lostWorkJob: Job = {
  name: 'pipeline-stranded',
  everyMinutes: 1,
  async run(_, { services }) {
    const { db } = services;
    for (const run of await db.select().from(pipelines).where(stranded))
      await db.transaction(async (tx) => {
        // Unless its cut-off was chosen, it was meant to give the standing of the day.
        const asOf = !run.whatIf && run.asOf === santiagoDate(run.createdAt) ? today() : run.asOf;
        const resumed = await tx
          .update(pipelines)
          .set({ asOf })
          .where(and(eq(pipelines.id, run.id), underWay))
          .returning();
        await dispatch(services, tx, run.workspaceId, resumed);
      });
    const { riskSubjectId, status } = standings;
    const queued = sql`select data->'client'->>'id' from (${unfinishedJobData([REFRESH_JOB])}) job(data) where data->'client' is not null`;
    const idle = eq(status, PipelineStatus.Available);
    await queueRefresh(db, sql`${changed} and ${idle} and ${riskSubjectId}::text not in (${queued})`);
  },
};
