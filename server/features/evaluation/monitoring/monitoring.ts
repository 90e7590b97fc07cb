import { eq, ne } from 'drizzle-orm';
import * as clock from '../../../infra/clock.ts';
import { type Db, inWorkspace, lockInTransaction } from '../../../infra/database/database.ts';
import { users, workspaces } from '../../../infra/database/schema/identity.ts';
import type { Job, JobContext } from '../../../infra/queue.ts';
import { Refusal } from '../../../infra/refusal.ts';
import type { Services } from '../../../infra/services.ts';
import { announcePending, isDue, notify } from '../../accounts/index.ts';
import { describeHold } from '../../sii/index.ts';
import { lockPortfolio, openBatch } from '../pipelines/batches.ts';
import { announce } from '../pipelines/transitions.ts';

/** Does `work` and uses up the workspace's turn in one transaction, so that it happens once across nodes. */
function takeTurn<Result>(db: Db, workspaceId: string, work: (tx: Db) => Promise<Result[] | null>): Promise<Result[]> {
  return db.transaction(async (tx) => {
    await lockInTransaction(tx, `monitoring ${workspaceId}`);
    const now = clock.now();
    const own = eq(workspaces.id, workspaceId);
    const [workspace] = await tx.select().from(workspaces).where(own);
    const results = workspace && isDue(workspace.monitoring, workspace.lastMonitoredAt, now) && (await work(tx));
    if (!results) return [];
    await tx.update(workspaces).set({ lastMonitoredAt: now }).where(own);
    return results;
  });
}

async function monitor(services: Services, workspaceId: string): Promise<void> {
  const { db, events } = services;
  try {
    const created = await takeTurn(db, workspaceId, async (tx) => {
      const subjects = await lockPortfolio(tx, workspaceId);
      if (subjects.length === 0) return null;
      return (await openBatch(services, tx, { workspaceId, userId: null, name: 'Monitoreo' }, subjects)).created;
    });
    for (const run of created) announce(events, run);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    // Over the plan's quota. Silence would read as "nothing changed".
    const admins = inWorkspace(users, workspaceId, eq(users.role, 'admin'));
    const { message } = error;
    const notification = {
      title: 'El monitoreo no se ejecutó',
      message,
      messageWithoutAmounts: message,
      path: '/dashboard',
    };
    announcePending(events, await takeTurn(db, workspaceId, (tx) => notify(tx, admins, notification)));
  }
}

async function monitorWhatIsDue(_: object, { services }: JobContext): Promise<void> {
  const scheduled = await services.db.select().from(workspaces).where(ne(workspaces.monitoring, 'off'));
  // Under the SII's limit the turn waits, or it would be spent on runs that can fetch nothing.
  for (const { id, monitoring, lastMonitoredAt } of scheduled)
    if (isDue(monitoring, lastMonitoredAt, clock.now()) && !(await describeHold(services.db, id)))
      await monitor(services, id).catch((err) => services.log.error({ err, workspaceId: id }, 'monitoring failed'));
}

/** It asks what is due instead of firing at a set hour, so a turn missed while the machine slept runs on waking. */
export const monitoringJob: Job = { name: 'monitoring', everyMinutes: 1, run: monitorWhatIsDue };
