import { doublePrecision, pgTable, text, unique } from 'drizzle-orm/pg-core';
import type { ParameterTable } from '../../../../lib/contracts/parameters.ts';
import { createdAt, primaryId } from './columns.ts';
import { workspaceId } from './identity.ts';

/** Values added to the tables that a release ships. */
export const parameterValues = pgTable(
  'parameter_values',
  {
    id: primaryId(),
    workspaceId: workspaceId(),
    tableName: text().$type<ParameterTable>().notNull(),
    key: text().notNull(),
    value: doublePrecision().notNull(),
    source: text().notNull(),
    createdBy: text().notNull(),
    createdAt: createdAt(),
  },
  (table) => [unique().on(table.workspaceId, table.tableName, table.key)],
);
