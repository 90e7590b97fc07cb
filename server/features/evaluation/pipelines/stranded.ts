import { and, eq, sql } from 'drizzle-orm';
import { santiagoDate } from '../../../../lib/domain/santiago-time.ts';
import { today } from '../../../infra/clock.ts';
import { pipelines } from '../../../infra/database/schema/runs.ts';
import type { Job } from '../../../infra/queue.ts';
import type { Services } from '../../../infra/services.ts';
import { unfinishedJobData } from '../../../infra/unfinished-jobs.ts';
import { Lane } from './lanes.ts';
import { dispatch } from './start.ts';
import { underWay } from './store.ts';

const ticket = sql`jsonb_build_object('pipelineId', ${pipelines.id}, 'workspaceId', ${pipelines.workspaceId}, 'background', ${pipelines.background})`;

/** A run and its job are written together, so one statement never sees the first alone unless the job was lost. */
const stranded = and(underWay, sql`${ticket} not in (${unfinishedJobData(Object.values(Lane))})`);

async function resumeStranded(services: Services): Promise<void> {
  for (const run of await services.db.select().from(pipelines).where(stranded))
    await services.db.transaction(async (tx) => {
      // Unless its cut-off was chosen, it was meant to give the standing of the day.
      const asOf = !run.whatIf && run.asOf === santiagoDate(run.createdAt) ? today() : run.asOf;
      const resumed = await tx
        .update(pipelines)
        .set({ asOf })
        .where(and(eq(pipelines.id, run.id), underWay))
        .returning();
      await dispatch(services, tx, run.workspaceId, resumed);
    });
}

/** pg-boss drops a job that has waited 14 days, as when the server is off over a holiday. */
export const strandedRunsJob: Job = {
  name: 'pipeline-stranded',
  cron: '* * * * *',
  run: (_, { services }) => resumeStranded(services),
};
