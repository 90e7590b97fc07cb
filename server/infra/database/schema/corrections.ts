import { jsonb, pgTable, primaryKey, text } from 'drizzle-orm/pg-core';
import type { EarlierStep } from '../../../../lib/contracts/correction-plan.ts';
import { riskSubjectId } from './portfolio.ts';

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
