import { jsonb, pgTable, primaryKey, text } from 'drizzle-orm/pg-core';
import type { EarlierStep } from '../../../../lib/contracts/correction-plan.ts';
import type { DraftSummary, TypedValue } from '../../../../lib/contracts/draft.ts';
import type { YearSummary } from '../../../../lib/contracts/year.ts';
import { instant } from './columns.ts';
import { riskSubjectId } from './portfolio.ts';

/** The draft that a filed return is held against. */
export interface EarlierDraft extends Pick<DraftSummary, 'codes' | 'unknown' | 'registers'> {
  at: string;
  beforeFiling: boolean;
}

/** What was typed into a month's draft F29 or a year's estimate, and what that draft last came to. */
export const drafts = pgTable(
  'drafts',
  {
    riskSubjectId: riskSubjectId(),
    period: text().notNull(),
    typed: jsonb().$type<Record<string, TypedValue>>().notNull().default({}),
    summary: jsonb().$type<DraftSummary | YearSummary>(),
    /** Stands for all that `summary` was worked out from. */
    inputs: text(),
    computedAt: instant(),
    earlier: jsonb().$type<EarlierDraft>(),
  },
  (table) => [primaryKey({ columns: [table.riskSubjectId, table.period] })],
);

/** What a plan last asked of each month, so that the step can be shown as done once its return arrives. */
export const plannedSteps = pgTable(
  'planned_steps',
  {
    riskSubjectId: riskSubjectId(),
    period: text().notNull(),
    kind: text().$type<EarlierStep['kind']>().notNull(),
    changes: jsonb().$type<EarlierStep['changes']>().notNull(),
  },
  (table) => [primaryKey({ columns: [table.riskSubjectId, table.period] })],
);
