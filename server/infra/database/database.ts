import { and, eq, type SQL, sql } from 'drizzle-orm';
import type { PgColumn, PgDatabase, PgQueryResultHKT } from 'drizzle-orm/pg-core';

/** The database or a transaction on it. Inside a transaction use only its `tx`: the outer one deadlocks on PGlite. */
export type Db = PgDatabase<PgQueryResultHKT>;

const UUID = /^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/i;

export const isUuid = (text: string): boolean => UUID.test(text);

/** Matches an id from a request. A malformed one matches nothing, where PostgreSQL would raise an error. */
export const hasId = (column: PgColumn, id: string): SQL => (isUuid(id) ? eq(column, id) : sql`false`);

/** The one place where a query is scoped to its workspace. */
export const inWorkspace = (
  table: { workspaceId: PgColumn },
  workspaceId: string,
  ...conditions: (SQL | undefined)[]
): SQL => and(eq(table.workspaceId, workspaceId), ...conditions) as SQL;

/** The rows of a raw query. An `int8` is a number on PGlite and a string on PostgreSQL: cast it. */
export async function rowsOf<Row>(db: Db, query: SQL): Promise<Row[]> {
  return ((await db.execute(query)) as { rows: Row[] }).rows;
}

/** Waits for every other transaction, on any node, that holds this name. The lock ends with the transaction. */
export async function lockInTransaction(tx: Db, name: string): Promise<void> {
  await tx.execute(sql`select pg_advisory_xact_lock(hashtextextended(${name}, 0))`);
}
