import { getTableColumns, type SQL, sql } from 'drizzle-orm';
import { toSnakeCase } from 'drizzle-orm/casing';
import type { PgTable } from 'drizzle-orm/pg-core';
import type { Db } from './database.ts';

const listOf = (items: SQL[]): SQL => sql.join(items, sql`, `);

/**
 * Inserts rows as one JSON parameter, with their binary values apart. With a parameter for each value, building and planning
 * the statement costs several times what storing the rows does. No default applies, so every column must be given.
 */
export async function insertMany<Table extends PgTable>(
  tx: Db,
  table: Table,
  rows: readonly Table['$inferSelect'][],
): Promise<void> {
  const columns = Object.entries(getTableColumns(table)).map(([field, column]) => ({
    field,
    name: toSnakeCase(field),
    binary: column.getSQLType() === 'bytea',
  }));
  const inJson = columns.filter(({ binary }) => !binary);
  const records = rows.map((row) => {
    const record: Record<string, unknown> = {};
    for (const { field, name } of inJson) record[name] = row[field];
    return record;
  });
  const names = columns.map(({ name }) => sql`${sql.identifier(name)}`);
  const values = columns.map(({ field, name, binary }) =>
    binary
      ? sql`(array[${listOf(rows.map((row) => sql`${row[field]}`))}]::bytea[])[ordinality]`
      : sql`${sql.identifier(name)}`,
  );
  await tx.execute(sql`insert into ${table} (${listOf(names)}) select ${listOf(values)}
    from json_populate_recordset(null::${table}, ${JSON.stringify(records)}::text::json) with ordinality`);
}
