import { desc, eq, sql } from 'drizzle-orm';
import type { Notice, NoticeList } from '../../../../lib/contracts/notices.ts';
import { now, today } from '../../../infra/clock.ts';
import type { Db } from '../../../infra/database/database.ts';
import { noticeChecks, noticeIsPending, notices, soonestNoticeFirst } from '../../../infra/database/schema/notices.ts';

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
