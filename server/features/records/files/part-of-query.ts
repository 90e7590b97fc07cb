import { and, eq } from 'drizzle-orm';
import { queries, recordParts } from '../../../infra/database/schema/records.ts';

/** Naming the taxpayer too lets the planner narrow both tables to it, rather than read every file in the database. */
export const partOfQuery = and(
  eq(recordParts.queryId, queries.id),
  eq(recordParts.riskSubjectId, queries.riskSubjectId),
);
