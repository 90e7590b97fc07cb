import { getTableColumns, type SQLChunk, sql } from 'drizzle-orm';
import { toSnakeCase } from 'drizzle-orm/casing';
import type { PgColumn, PgTable } from 'drizzle-orm/pg-core';
import type { Db } from './database.ts';

const listOf = (items: SQLChunk[]) => sql.join(items, sql`, `);

function textOf(column: PgColumn, value: unknown): string | null {
  if (value === null) return null;
  // Drizzle checks the class of every element, which a list of numbers does not need.
  if (column.dataType === 'array' && (value as unknown[]).every(Number.isFinite)) return `{${value}}`;
  return `${column.mapToDriverValue(value)}`;
}

/** Bytes are a parameter each, since in a list they would be spelt out in hexadecimal. */
function arrayOf(column: PgColumn, values: unknown[]) {
  if (column.getSQLType() === 'bytea') return sql`array[${listOf(values.map((value) => sql.param(value)))}]::bytea[]`;
  return sql`${sql.param(values.map((value) => textOf(column, value)))}::text[]`;
}

/**
 * Inserts rows as one list for each column. With a parameter for each value, building and planning
 * the statement costs several times what storing the rows does. A default applies only to a column that no row gives.
 */
export async function insertMany<Table extends PgTable>(
  tx: Db,
  table: Table,
  rows: readonly Table['$inferInsert'][],
): Promise<void> {
  const columns = Object.entries(getTableColumns(table)).filter(([field]) => rows.some((row) => field in row));
  const nameOf = (field: string) => sql.identifier(toSnakeCase(field));
  const valuesOf = (field: string) => rows.map((row: Record<string, unknown>) => row[field] ?? null);
  const names = listOf(columns.map(([field]) => nameOf(field)));
  const typed = listOf(columns.map(([field, column]) => sql`${nameOf(field)}::${sql.raw(column.getSQLType())}`));
  const arrays = listOf(columns.map(([field, column]) => arrayOf(column, valuesOf(field))));
  await tx.execute(sql`insert into ${table} (${names}) select ${typed} from unnest(${arrays}) as given (${names})`);
}
