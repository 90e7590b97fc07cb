import { and, eq, lt, notExists } from 'drizzle-orm';
import { PipelineStatus } from '../../../../lib/domain/pipeline-status.ts';
import { now } from '../../../infra/clock.ts';
import { riskSubjects } from '../../../infra/database/schema/portfolio.ts';
import { pipelines } from '../../../infra/database/schema/runs.ts';
import type { Job } from '../../../infra/queue.ts';
import { lockSubjects } from '../../clients/index.ts';
import { resumeFrom, syncsToResume } from '../../sii/index.ts';
import { openBatch, RESUMER } from './batches.ts';
import { underWay } from './store.ts';
import { announce, BACKGROUND_FETCHES, RESUME_JOB } from './transitions.ts';

/** If its run dies before it says how the sync ended. */
const RETRY_MS = 3_600_000;

const fetchingInBackground = and(
  eq(pipelines.background, true),
  eq(pipelines.storedOnly, false),
  lt(pipelines.status, PipelineStatus.RiskEngine),
);

/**
 * Goes on with the syncs that left months for later, once no other waits in the background. Each gets its run only
 * when its turn comes, since a client with a run under way is evaluated for no other change.
 */
export const resumeJob: Job = {
  name: RESUME_JOB,
  everyMinutes: 1,
  async run(_, { services }) {
    const { db } = services;
    const free = BACKGROUND_FETCHES - (await db.$count(pipelines, fetchingInBackground));
    if (free <= 0) return;
    const idle = notExists(
      db
        .select()
        .from(pipelines)
        .where(and(eq(pipelines.riskSubjectId, riskSubjects.id), underWay)),
    );
    for (const { id, workspaceId } of await syncsToResume(db, idle, free)) {
      await resumeFrom(db, id, new Date(now().getTime() + RETRY_MS));
      // As the schedule's, so that the firm is told only of what the older months reveal.
      const { created } = await db.transaction(async (tx) =>
        openBatch(
          services,
          tx,
          { workspaceId, userId: null, name: RESUMER },
          await lockSubjects(tx, eq(riskSubjects.id, id)),
        ),
      );
      for (const run of created) announce(services.events, run);
    }
  },
};
