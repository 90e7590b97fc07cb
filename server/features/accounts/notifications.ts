import { and, arrayContained, arrayOverlaps, asc, eq, gt, inArray, lt, lte, ne, or, type SQL, sql } from 'drizzle-orm';
import type { Notification } from '../../../lib/contracts/auth.ts';
import { ago } from '../../infra/clock.ts';
import { type Db, isUuid } from '../../infra/database/database.ts';
import { sessions, users } from '../../infra/database/schema/identity.ts';
import { notifications } from '../../infra/database/schema/runs.ts';
import type { Routes } from '../../infra/feature.ts';
import type { SignedInUser } from '../../infra/http/api.ts';
import type { Events } from '../../infra/socket/events.ts';

export type NewNotification = Omit<typeof notifications.$inferInsert, 'id' | 'sequence' | 'userId' | 'createdAt'>;

const KEPT_MS = 7 * 86_400_000;
const FRESH_MS = 15 * 60_000;
const MOST_STALE_SHOWN = 3;
const MOST_SHOWN = 8;
const FOLDED_ID = /^until-(\d{1,15})$/;

/** Leaves a notification for each of those users who wants any, and returns their ids for `announcePending`. */
export async function notify(tx: Db, usersWhere: SQL, notification: NewNotification): Promise<string[]> {
  const recipients = await tx
    .select({ id: users.id })
    .from(users)
    .where(and(usersWhere, ne(users.notifications, 'off')))
    .for('key share');
  if (recipients.length > 0)
    await tx.insert(notifications).values(recipients.map(({ id }) => ({ ...notification, userId: id })));
  return recipients.map(({ id }) => id);
}

/** Call it after the commit. */
export function announcePending(events: Events, userIds: readonly string[]): void {
  for (const userId of new Set(userIds)) events.toUser(userId, 'notificationsPending', {});
}

/** Oldest first. A pile comes as one, so that an extension installed or signed into later is not flooded. */
async function pendingNotifications(db: Db, { userId, sessionId }: SignedInUser): Promise<Notification[]> {
  const rows = await db
    .select({ row: notifications, mode: users.notifications, resumedAt: sessions.rotatedAt })
    .from(notifications)
    .innerJoin(users, eq(users.id, notifications.userId))
    .innerJoin(sessions, eq(sessions.id, sessionId))
    .where(and(eq(users.id, userId), ne(users.notifications, 'off'), gt(notifications.createdAt, ago(KEPT_MS))))
    .orderBy(asc(notifications.sequence));
  const pending = rows.map(({ row, mode }) => ({
    id: row.id,
    title: row.title,
    message: mode === 'full' ? row.message : row.messageWithoutAmounts,
    path: row.path,
    createdAt: row.createdAt.toISOString(),
  }));
  const missed =
    rows.findLastIndex(({ row, resumedAt }) => row.createdAt < ago(FRESH_MS) || row.createdAt < resumedAt) + 1;
  const stale = rows.length - missed > MOST_SHOWN ? rows.length : missed;
  const newestStale = rows[stale - 1]?.row;
  if (!newestStale || stale <= MOST_STALE_SHOWN) return pending;
  const folded = {
    id: `until-${newestStale.sequence}`,
    title: 'Novedades de Sereno',
    message: `Hubo ${stale} avisos mientras no estabas. Revisa las evaluaciones en el historial.`,
    path: '/historial',
    createdAt: newestStale.createdAt.toISOString(),
  };
  return [folded, ...pending.slice(stale)];
}

async function acknowledge(db: Db, userId: string, ids: readonly string[]): Promise<void> {
  const foldedUntil = Math.max(0, ...ids.map((id) => Number(FOLDED_ID.exec(id)?.[1] ?? 0)));
  const named = or(inArray(notifications.id, ids.filter(isUuid)), lte(notifications.sequence, foldedUntil));
  await db.delete(notifications).where(and(eq(notifications.userId, userId), named));
}

export async function dropExpired(db: Db): Promise<void> {
  await db.delete(notifications).where(lt(notifications.createdAt, ago(KEPT_MS)));
}

const WITHDRAWN = 'Después se eliminó a alguno de estos contribuyentes. Mira cómo quedó el resto en Resumen.';

/** Call it in the transaction that deletes them. A summary that also covers others stays, without its names and pesos. */
export async function withdrawSummariesOf(tx: Db, removed: string[]): Promise<void> {
  if (removed.length === 0) return;
  const { subjectIds } = notifications;
  const countsAny = arrayOverlaps(subjectIds, removed);
  await tx.delete(notifications).where(and(countsAny, arrayContained(subjectIds, removed)));
  await tx
    .update(notifications)
    .set({
      message: WITHDRAWN,
      messageWithoutAmounts: WITHDRAWN,
      subjectIds: sql`array(select unnest(${subjectIds}) except select unnest(${`{${removed}}`}::uuid[]))`,
    })
    .where(countsAny);
}

export const notificationRoutes: Routes = ({ db }) => ({
  listNotifications: async ({ user }) => ({ notifications: await pendingNotifications(db, user) }),

  async acknowledgeNotifications({ user, body }) {
    await acknowledge(db, user.userId, body.ids);
    return { notifications: await pendingNotifications(db, user) };
  },
});
