import { sql } from 'drizzle-orm';
import { boolean, date, index, pgTable, text, unique } from 'drizzle-orm/pg-core';
import type { NoticeKind } from '../../../../lib/domain/notices.ts';
import { createdAt, instant, primaryId } from './columns.ts';
import { workspaceId } from './identity.ts';
import { riskSubjectId } from './portfolio.ts';

export const notices = pgTable(
  'notices',
  {
    id: primaryId(),
    workspaceId: workspaceId(),
    riskSubjectId: riskSubjectId(),
    /** Its list and its id there. Null for one that an analyst recorded. */
    siiKey: text(),
    kind: text().$type<NoticeKind>().notNull(),
    title: text().notNull(),
    detail: text(),
    date: date().notNull(),
    dueOn: date(),
    dueEdited: boolean().notNull().default(false),
    recordedBy: text(),
    closedAt: instant(),
    closedBy: text(),
    createdAt: createdAt(),
  },
  (table) => [
    unique().on(table.riskSubjectId, table.siiKey),
    index('notices_pending')
      .on(table.workspaceId)
      .where(sql`${table.closedAt} is null and (${table.kind} <> 'letter' or ${table.dueOn} is not null)`),
  ],
);

/** A letter asks for nothing until someone gives it a deadline. */
export const noticeIsPending = sql<boolean>`(${notices.closedAt} is null and (${notices.kind} <> 'letter' or ${notices.dueOn} is not null))`;

/** Those with no deadline may hide one, so they are not left for last. */
export const soonestNoticeFirst = sql`coalesce(${notices.dueOn}, ${notices.date})`;

/** The last look at a taxpayer's lists at the SII. */
export const noticeChecks = pgTable('notice_checks', {
  riskSubjectId: riskSubjectId().primaryKey(),
  at: instant().notNull(),
  /** Null for a sync. */
  by: text(),
  complete: boolean().notNull(),
});
