import { and, eq, sql } from 'drizzle-orm';
import type { Db } from '../../../infra/database/database.ts';
import { registryBuckets, registryLists } from '../../../infra/database/schema/registry.ts';
import { decodeBucket, type Entries, fieldsOf, LAYOUTS, type ListName } from './entries.ts';
import type { Statistics } from './statistics.ts';

export interface ImportedList<List extends ListName = ListName> {
  id: string;
  list: List;
  fileName: string;
  year: number | null;
  taxpayers: number;
  bucketCount: number;
  importedAt: Date;
}

/** The lists in use. One that was never imported is absent. */
export type RegistryState = { [List in ListName]?: ImportedList<List> };

/** Few enough that neither the database nor the event loop is held up. */
const BUCKETS_PER_QUERY = 200;

export async function registryState(db: Db): Promise<RegistryState> {
  const { id, list, fileName, year, taxpayers, bucketCount, importedAt } = registryLists;
  const rows = await db
    .select({ id, list, fileName, year, taxpayers, bucketCount, importedAt })
    .from(registryLists)
    .where(eq(registryLists.state, 'current'));
  return Object.fromEntries(rows.map((row) => [row.list, row]));
}

export async function statisticsOf<List extends ListName>(db: Db, list: List): Promise<Statistics[List] | null> {
  const [row] = await db
    .select({ statistics: registryLists.statistics })
    .from(registryLists)
    .where(and(eq(registryLists.list, list), eq(registryLists.state, 'current')));
  return row ? (row.statistics as Statistics[List]) : null;
}

/** Each listed RUT's rows, by its body, in the file's order. */
export async function entriesOf<List extends ListName>(
  db: Db,
  imported: ImportedList<List> | undefined,
  rutBodies: readonly number[],
): Promise<Map<number, Entries[List][]>> {
  const found = new Map<number, Entries[List][]>();
  if (!imported) return found;
  const wanted = new Set(rutBodies);
  const buckets = [...new Set(rutBodies.map((body) => body % imported.bucketCount))];
  for (let from = 0; from < buckets.length; from += BUCKETS_PER_QUERY) {
    const numbers = `{${buckets.slice(from, from + BUCKETS_PER_QUERY)}}`;
    const rows = await db
      .select({ data: registryBuckets.data })
      .from(registryBuckets)
      .where(and(eq(registryBuckets.listId, imported.id), sql`${registryBuckets.bucket} = any(${numbers}::int[])`));
    for (const line of rows.flatMap(({ data }) => decodeBucket(data))) {
      const body = Number.parseInt(line, 10);
      if (wanted.has(body)) found.set(body, [...(found.get(body) ?? []), LAYOUTS[imported.list].read(fieldsOf(line))]);
    }
  }
  // An import that ends meanwhile deletes the buckets being read, and their absence would pass for "not listed".
  const latest = (await registryState(db))[imported.list] as ImportedList<List> | undefined;
  return latest?.id === imported.id ? found : entriesOf(db, latest, rutBodies);
}
