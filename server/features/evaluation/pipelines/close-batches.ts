import { and, eq, isNull, type SQL } from 'drizzle-orm';
import { now } from '../../../infra/clock.ts';
import type { Db } from '../../../infra/database/database.ts';
import { users } from '../../../infra/database/schema/identity.ts';
import { riskSubjects } from '../../../infra/database/schema/portfolio.ts';
import { batches, batchMembers, pipelines } from '../../../infra/database/schema/runs.ts';
import type { Services } from '../../../infra/services.ts';
import { announcePending, notify } from '../../accounts/index.ts';
import { batchNotice, monitoringNotice } from './notices.ts';
import { underWay } from './store.ts';

type BatchRow = typeof batches.$inferSelect;

const memberOf = (batch: BatchRow) =>
  and(eq(batchMembers.batchId, batch.id), eq(batchMembers.pipelineId, pipelines.id));

async function summarize(tx: Db, batch: BatchRow): Promise<string[]> {
  const members = await tx
    .select({
      run: pipelines,
      subject: { name: riskSubjects.name, rut: riskSubjects.rut, credentialState: riskSubjects.credentialState },
      ownerId: riskSubjects.ownerId,
    })
    .from(pipelines)
    .innerJoin(batchMembers, memberOf(batch))
    .innerJoin(riskSubjects, eq(riskSubjects.id, pipelines.riskSubjectId));
  if (members.length === 0) return [];
  if (batch.trigger === 'schedule') {
    // A run that was already under way is told by whoever started it.
    const monitored = members.filter(({ run }) => run.batchId === batch.id);
    const told: string[] = [];
    for (const { id, monitorsOwnOnly } of await tx
      .select()
      .from(users)
      .where(eq(users.workspaceId, batch.workspaceId))) {
      const notice = monitoringNotice(monitored.filter(({ ownerId }) => !monitorsOwnOnly || ownerId === id));
      if (notice) told.push(...(await notify(tx, eq(users.id, id), notice)));
    }
    return told;
  }
  const notice = batchNotice(members);
  return batch.createdById ? notify(tx, eq(users.id, batch.createdById), notice) : [];
}

/** Ends those open batches that wait for no run, and returns the users to tell. The lock makes it happen once. */
export async function closeBatches(tx: Db, where?: SQL): Promise<string[]> {
  const open = await tx
    .select()
    .from(batches)
    .where(and(isNull(batches.finishedAt), where))
    .orderBy(batches.id)
    .for('no key update');
  const notified: string[] = [];
  for (const batch of open) {
    const waiting = await tx
      .select({ id: pipelines.id })
      .from(pipelines)
      .innerJoin(batchMembers, memberOf(batch))
      .where(underWay)
      .limit(1);
    if (waiting.length > 0) continue;
    await tx.update(batches).set({ finishedAt: now() }).where(eq(batches.id, batch.id));
    notified.push(...(await summarize(tx, batch)));
  }
  return notified;
}

/** For batches whose last run never ended, because its taxpayer was deleted. */
export async function closeAbandonedBatches({ db, events }: Services, where?: SQL): Promise<void> {
  announcePending(events, await db.transaction((tx) => closeBatches(tx, where)));
}
