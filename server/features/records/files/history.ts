import { count, desc, eq, or, type SQL, sql } from 'drizzle-orm';
import type { HistoryFilters } from '../../../../lib/contracts/pipeline.ts';
import type { Query } from '../../../../lib/contracts/query.ts';
import { type Db, hasId, inWorkspace } from '../../../infra/database/database.ts';
import { riskSubjects } from '../../../infra/database/schema/portfolio.ts';
import { queries, recordParts } from '../../../infra/database/schema/records.ts';
import { notFound } from '../../../infra/refusal.ts';
import { createdBetween, displayName, searchCondition } from '../../clients/index.ts';

const replaced = sql<boolean>`coalesce((select not bool_or(${recordParts.current}) from ${recordParts} where ${recordParts.queryId} = ${queries.id}), false)`;

const ownBook = sql<boolean>`exists (select from ${recordParts} where ${recordParts.queryId} = ${queries.id} and ${recordParts.kind} = 'own-book')`;

const selectQueries = (db: Db, condition: SQL) =>
  db
    .select({
      query: queries,
      name: riskSubjects.name,
      rut: riskSubjects.rut,
      sample: riskSubjects.sample,
      replaced,
      ownBook,
    })
    .from(queries)
    .innerJoin(riskSubjects, eq(riskSubjects.id, queries.riskSubjectId))
    .where(condition)
    .$dynamic();

const toQuery = ({ query, ...row }: Awaited<ReturnType<typeof selectQueries>>[number]): Query => ({
  queryId: query.id,
  fileName: query.fileName,
  kind: query.kind,
  channel: query.channel,
  riskSubjectId: query.riskSubjectId,
  riskSubjectName: displayName(row),
  rut: row.rut,
  sample: row.sample,
  periods: query.periods,
  documents: query.documents,
  problems: query.problems,
  problemCount: query.problemCount,
  replaced: row.replaced,
  ownBook: row.ownBook,
  createdBy: query.createdBy,
  createdAt: query.createdAt.toISOString(),
});

export const queryNotFound = () => notFound('No se encontró el archivo.');

export async function requireQuery(db: Db, workspaceId: string, id: string): Promise<Query> {
  const [row] = await selectQueries(db, inWorkspace(queries, workspaceId, hasId(queries.id, id)));
  if (!row) throw queryNotFound();
  return toQuery(row);
}

interface HistoryPage extends HistoryFilters {
  riskSubjectId?: string;
  page: number;
  /** Without it, all of them. */
  size?: number;
}

/** Newest first. */
export async function listQueries(
  db: Db,
  workspaceId: string,
  { riskSubjectId, page, size, searchString, ...dates }: HistoryPage,
): Promise<{ items: Query[]; total: number }> {
  const ofSubject = riskSubjectId ? eq(queries.riskSubjectId, riskSubjectId) : undefined;
  const named = searchString
    ? or(searchCondition(searchString), sql`strpos(lower(${queries.fileName}), lower(${searchString})) > 0`)
    : undefined;
  const condition = inWorkspace(queries, workspaceId, ofSubject, named, createdBetween(queries.createdAt, dates));
  const ordered = selectQueries(db, condition).orderBy(desc(queries.createdAt), desc(queries.arrival), queries.id);
  const rows = await (size ? ordered.limit(size).offset((page - 1) * size) : ordered);
  const [counted] = size
    ? await db
        .select({ total: count() })
        .from(queries)
        .leftJoin(riskSubjects, eq(riskSubjects.id, queries.riskSubjectId))
        .where(condition)
    : [];
  return { items: rows.map(toQuery), total: counted?.total ?? rows.length };
}
