import { sql } from 'drizzle-orm';
import { boolean, date, index, jsonb, pgTable, primaryKey, text, unique, uuid } from 'drizzle-orm/pg-core';
import type { FollowUpState } from '../../../../lib/domain/finding-labels.ts';
import { createdAt, instant, primaryId, sequence } from './columns.ts';
import { users, workspaceId } from './identity.ts';
import { riskSubjectId } from './portfolio.ts';

/** A month as it stood when someone ticked a step, to notice what changes afterwards. */
export interface MonthSeen {
  toPay: number | null;
  /** Of a review: the draft's mark of its registers, and its codes. */
  registers?: string;
  drafted?: Record<string, number>;
  /** Of a review that accepted how the filed return differs. */
  accepted?: { short: number; carriedInExcess: number; reason: string };
  /** Of a return ticked by hand: the credit that it carried forward. */
  carried?: number;
}

export interface PastTick {
  by: string;
  at: string;
  seen: MonthSeen;
}

/** A row for each step, so that two people who tick one client at once overwrite nothing. */
export const closingTicks = pgTable(
  'closing_ticks',
  {
    riskSubjectId: riskSubjectId(),
    period: text().notNull(),
    step: text().notNull(),
    seen: jsonb().$type<MonthSeen>().notNull(),
    replaced: jsonb().$type<PastTick[]>().notNull().default([]),
    createdBy: text().notNull(),
    createdAt: createdAt(),
  },
  (table) => [primaryKey({ columns: [table.riskSubjectId, table.period, table.step] })],
);

export const followUps = pgTable(
  'follow_ups',
  {
    id: primaryId(),
    riskSubjectId: riskSubjectId(),
    findingKey: text().notNull(),
    // Copied from the finding, which a follow-up outlives.
    rule: text().notNull(),
    title: text().notNull(),
    period: text(),
    state: text().$type<FollowUpState>().notNull().default('new'),
    ownerId: uuid().references(() => users.id, { onDelete: 'set null' }),
    dueOn: date(),
    closedAt: instant(),
  },
  (table) => [
    unique().on(table.riskSubjectId, table.findingKey),
    index('follow_ups_by_date').on(table.dueOn).where(sql`${table.closedAt} is null`),
  ],
);

/** Notes and changes, only ever added to. */
export const followUpEntries = pgTable(
  'follow_up_entries',
  {
    sequence: sequence().primaryKey(),
    followUpId: uuid()
      .notNull()
      .references(() => followUps.id, { onDelete: 'cascade' }),
    isNote: boolean().notNull(),
    text: text().notNull(),
    createdBy: text().notNull(),
    createdAt: createdAt(),
  },
  (table) => [index().on(table.followUpId)],
);

/** The letterhead of what a workspace hands to its clients. */
export const firms = pgTable('firms', {
  workspaceId: workspaceId().primaryKey(),
  name: text(),
  /** A `data:` URL. */
  logo: text(),
});
