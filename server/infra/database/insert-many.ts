import { getTableColumns, sql } from 'drizzle-orm';
import { toSnakeCase } from 'drizzle-orm/casing';
import type { PgTable } from 'drizzle-orm/pg-core';
import type { Db } from './database.ts';

const asJson = (value: unknown): unknown =>
  value instanceof Uint8Array
    ? `\\x${Buffer.from(value.buffer, value.byteOffset, value.byteLength).toString('hex')}`
    : value;

/**
 * Inserts rows as one JSON parameter. With a parameter for each value, building and planning the statement costs
 * several times what storing the rows does. No default applies, so every column must be given.
 */
export async function insertMany<Table extends PgTable>(
  tx: Db,
  table: Table,
  rows: readonly Table['$inferSelect'][],
): Promise<void> {
  const fields = Object.keys(getTableColumns(table)).map((field) => [field, toSnakeCase(field)] as const);
  const records = rows.map((row) => {
    const record: Record<string, unknown> = {};
    for (const [field, column] of fields) record[column] = asJson(row[field]);
    return record;
  });
  await tx.execute(
    sql`insert into ${table} select * from json_populate_recordset(null::${table}, ${JSON.stringify(records)}::text::json)`,
  );
}
