import { randomUUID } from 'node:crypto';
import { and, between, eq, ne } from 'drizzle-orm';
import { groupBy } from '../../../../lib/domain/group-by.ts';
import { now } from '../../../infra/clock.ts';
import { type Db, lockInTransaction } from '../../../infra/database/database.ts';
import { registryBuckets, registryLists } from '../../../infra/database/schema/registry.ts';
import { standings } from '../../../infra/database/schema/standings.ts';
import { Refusal } from '../../../infra/refusal.ts';
import { inputsChanged } from '../standings/inputs-changed.ts';
import { encodeBucket, type ListName } from './entries.ts';
import { PARTITION_COUNT, type Partitions } from './partitions.ts';
import type { Statistics } from './statistics.ts';

/** A list read to its end, and not yet stored. */
export interface CollectedList {
  list: ListName;
  fileName: string;
  year: number | null;
  statistics: Statistics[ListName];
  lines: Partitions;
}

/** About a kilobyte compressed, which is all that looking up one RUT reads. */
const LINES_PER_BUCKET = 32;
/** The embedded database serves one transaction at a time, so each is kept short. */
const BUCKETS_PER_TRANSACTION = 256;

const overtaken = () =>
  new Refusal(409, 'import-overtaken', 'Empezó otra importación de la misma nómina, así que esta se detuvo.');

const stillLoading = (id: string) => and(eq(registryLists.id, id), eq(registryLists.state, 'loading'));

async function sweepRetired(db: Db): Promise<void> {
  const { id, bucketCount } = registryLists;
  for (const old of await db
    .select({ id, bucketCount })
    .from(registryLists)
    .where(eq(registryLists.state, 'retired'))) {
    for (let from = 0; from < old.bucketCount; from += BUCKETS_PER_TRANSACTION) {
      const range = between(registryBuckets.bucket, from, from + BUCKETS_PER_TRANSACTION - 1);
      await db.delete(registryBuckets).where(and(eq(registryBuckets.listId, old.id), range));
    }
    await db.delete(registryLists).where(eq(id, old.id));
  }
}

const bodyOf = (line: string): number => Number.parseInt(line, 10);

async function storeBuckets(db: Db, listId: string, buckets: [number, string[]][]): Promise<void> {
  for (let from = 0; from < buckets.length; from += BUCKETS_PER_TRANSACTION) {
    const rows = buckets
      .slice(from, from + BUCKETS_PER_TRANSACTION)
      .map(([bucket, lines]) => ({ listId, bucket, data: encodeBucket(lines) }));
    await db.transaction(async (tx) => {
      const loading = await tx
        .select({ id: registryLists.id })
        .from(registryLists)
        .where(stillLoading(listId))
        .for('share');
      if (!loading.length) throw overtaken();
      await tx.insert(registryBuckets).values(rows);
    });
  }
}

/** Stores a list beside the one in use, and swaps the two once it is whole. Gives how many taxpayers it holds. */
export async function publishList(
  db: Db,
  { lines, ...described }: CollectedList,
  onProgress: (storedLines: number) => void,
): Promise<number> {
  const sameList = eq(registryLists.list, described.list);
  // What an interrupted import left behind.
  await db
    .update(registryLists)
    .set({ state: 'retired' })
    .where(and(sameList, eq(registryLists.state, 'loading')));
  await sweepRetired(db);

  // A multiple of the partitions' number, so that each bucket lies within one partition.
  const bucketCount = Math.ceil(lines.lineCount / LINES_PER_BUCKET / PARTITION_COUNT) * PARTITION_COUNT;
  const id = randomUUID();
  await db.insert(registryLists).values({ ...described, id, state: 'loading', taxpayers: 0, bucketCount });
  let taxpayers = 0;
  let storedLines = 0;
  for (const partition of lines.drain()) {
    await storeBuckets(db, id, [...groupBy(partition, (line) => bodyOf(line) % bucketCount)]);
    taxpayers += new Set(partition.map(bodyOf)).size;
    storedLines += partition.length;
    onProgress(storedLines);
  }

  await db.transaction(async (tx) => {
    await lockInTransaction(tx, 'registry');
    const published = await tx
      .update(registryLists)
      .set({ state: 'current', taxpayers, importedAt: now() })
      .where(stillLoading(id))
      .returning({ id: registryLists.id });
    if (!published.length) throw overtaken();
    await tx
      .update(registryLists)
      .set({ state: 'retired' })
      .where(and(sameList, eq(registryLists.state, 'current'), ne(registryLists.id, id)));
    await inputsChanged(tx, eq(standings.sample, false), 'registry');
  });
  await sweepRetired(db);
  return taxpayers;
}
