import { pgTable, primaryKey, text } from 'drizzle-orm/pg-core';
import { instant } from './columns.ts';
import { riskSubjectId } from './portfolio.ts';

/** An analyst's word that a month's postponed IVA was paid. */
export const paidPostponements = pgTable(
  'paid_postponements',
  {
    riskSubjectId: riskSubjectId(),
    period: text().notNull(),
    markedBy: text().notNull(),
    markedAt: instant().notNull(),
  },
  (table) => [primaryKey({ columns: [table.riskSubjectId, table.period] })],
);
