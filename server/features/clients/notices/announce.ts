import { and, eq, ne, or, type SQL, sql } from 'drizzle-orm';
import { describeNotice } from '../../../../lib/domain/notices.ts';
import { formatCount } from '../../../../lib/domain/pesos.ts';
import { today } from '../../../infra/clock.ts';
import type { Db } from '../../../infra/database/database.ts';
import { users } from '../../../infra/database/schema/identity.ts';
import { notify } from '../../accounts/index.ts';
import { displayName, type SubjectRow } from '../subjects/subject.ts';
import type { NoticeRow } from './store.ts';

/** One notification for all that came together, to those who follow the taxpayer, but whoever recorded it. */
export async function notifyOfNotices(
  tx: Db,
  subject: SubjectRow,
  added: readonly NoticeRow[],
  authorId?: string,
): Promise<string[]> {
  const first = added.find(({ dueOn }) => dueOn) ?? added[0];
  if (!first) return [];
  const others = added.length > 1 ? ` Y ${formatCount(added.length - 1, 'aviso')} más.` : '';
  const message = `${describeNotice(first, today())}.${others}`;
  const follows = or(eq(users.monitorsOwnOnly, false), subject.ownerId ? eq(users.id, subject.ownerId) : sql`true`);
  const recipients = and(
    eq(users.workspaceId, subject.workspaceId),
    follows,
    authorId ? ne(users.id, authorId) : undefined,
  );
  return notify(tx, recipients as SQL, {
    noticeId: first.id,
    title: `Aviso del SII para ${displayName(subject)}`,
    message,
    messageWithoutAmounts: message,
    path: `/contribuyentes/quickview/${subject.id}?tab=notificaciones`,
  });
}
