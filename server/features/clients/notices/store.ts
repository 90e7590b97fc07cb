import { and, desc, eq, ne, or, type SQL, sql } from 'drizzle-orm';
import type { Notice, NoticeList } from '../../../../lib/contracts/notices.ts';
import { daysBetween } from '../../../../lib/domain/calendar-date.ts';
import { describeNotice, type SiiNotice } from '../../../../lib/domain/notices.ts';
import { formatCount } from '../../../../lib/domain/pesos.ts';
import { now, today } from '../../../infra/clock.ts';
import type { Db } from '../../../infra/database/database.ts';
import { users } from '../../../infra/database/schema/identity.ts';
import { noticeChecks, noticeIsPending, notices, soonestNoticeFirst } from '../../../infra/database/schema/notices.ts';
import type { Services } from '../../../infra/services.ts';
import { answerDeadline } from '../../../tax/notices/answer-deadline.ts';
import { namedAct } from '../../../tax/notices/named-act.ts';
import { announcePending, notify } from '../../accounts/index.ts';
import { loadParameters } from '../parameters/store.ts';
import { markChanged } from '../standings/write.ts';
import { displayName, lockSubject, type SubjectRow } from '../subjects/subject.ts';

export type NoticeRow = typeof notices.$inferSelect;

const toNotice = ({ row, pending }: { row: NoticeRow; pending: boolean }): Notice => ({
  id: row.id,
  kind: row.kind,
  title: row.title,
  detail: row.detail,
  date: row.date,
  dueOn: row.dueOn,
  dueEdited: row.dueEdited,
  pending,
  recordedBy: row.recordedBy,
  closed: row.closedAt && { at: row.closedAt.toISOString(), by: row.closedBy },
});

export async function loadNotices(db: Db, subjectId: string): Promise<NoticeList> {
  const rows = await db
    .select({ row: notices, pending: noticeIsPending })
    .from(notices)
    .where(eq(notices.riskSubjectId, subjectId))
    .orderBy(sql`case when ${noticeIsPending} then ${soonestNoticeFirst} end`, desc(notices.date), notices.id);
  const [check] = await db.select().from(noticeChecks).where(eq(noticeChecks.riskSubjectId, subjectId));
  return {
    today: today(),
    notices: rows.map(toNotice),
    checked: check ? { at: check.at.toISOString(), by: check.by, complete: check.complete } : null,
  };
}

export async function recordCheck(tx: Db, riskSubjectId: string, by: string | null, complete: boolean): Promise<void> {
  const check = { at: now(), by, complete };
  await tx
    .insert(noticeChecks)
    .values({ riskSubjectId, ...check })
    .onConflictDoUpdate({ target: noticeChecks.riskSubjectId, set: check });
}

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

/** `change` returns the users whom it notified. */
export async function changeNotices(
  { db, events }: Services,
  subject: SubjectRow,
  change: (tx: Db) => Promise<string[]>,
): Promise<NoticeList> {
  const notified = await db.transaction(async (tx) => {
    await lockSubject(tx, subject.id);
    await markChanged(tx, subject.id);
    return change(tx);
  });
  announcePending(events, notified);
  return loadNotices(db, subject.id);
}

/** The lists go back years, and do not say what was answered. Every term of one this old ended long ago. */
const HISTORY_DAYS = 180;
/** An older letter is listed without a notification. */
const NEWS_DAYS = 30;
const ROWS_AT_ONCE = 1000;

/** Null is a list that could not be read whole. */
export type SiiNoticeLists = Record<'formal' | 'letters', readonly SiiNotice[] | null>;

/** Adds what is new in the SII's lists. What an analyst did to a notice stays, and so does one that left its list. */
export async function keepSiiNotices(services: Services, subject: SubjectRow, lists: SiiNoticeLists): Promise<void> {
  const parameters = await loadParameters(services.db, subject.workspaceId);
  const age = ({ date }: { date: string }) => daysBetween(date, today());
  const rowOf = (list: 'formal' | 'letter') => (item: SiiNotice) => {
    // A letter notifies no act, whatever it mentions (Código Tributario art. 11).
    const kind = (list === 'formal' && namedAct(`${item.title} ${item.type ?? ''}`)) || list;
    return {
      workspaceId: subject.workspaceId,
      riskSubjectId: subject.id,
      siiKey: `${list} ${item.id}`,
      kind,
      title: item.title,
      detail: [item.type, item.period && `Período ${item.period}`].filter(Boolean).join(' · ') || null,
      date: item.date,
      dueOn: answerDeadline(kind, item.date, parameters),
      closedAt: kind !== 'letter' && age(item) > HISTORY_DAYS ? now() : null,
    };
  };
  const rows = [...(lists.formal ?? []).map(rowOf('formal')), ...(lists.letters ?? []).map(rowOf('letter'))];
  await changeNotices(services, subject, async (tx) => {
    const added = [];
    for (let from = 0; from < rows.length; from += ROWS_AT_ONCE) {
      const some = rows.slice(from, from + ROWS_AT_ONCE);
      added.push(...(await tx.insert(notices).values(some).onConflictDoNothing().returning()));
    }
    await recordCheck(tx, subject.id, null, lists.formal !== null && lists.letters !== null);
    const news = added.filter((row) => (row.kind === 'letter' ? age(row) <= NEWS_DAYS : !row.closedAt));
    return notifyOfNotices(tx, subject, news);
  });
}
