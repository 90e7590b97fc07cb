import { setTimeout as sleep } from 'node:timers/promises';
import { and, asc, eq, inArray, like, type SQL, sql } from 'drizzle-orm';
import type { Db } from '../../infra/database/database.ts';
import { queries, recordParts } from '../../infra/database/schema/records.ts';
import type { StoredPart } from '../../tax/records/codec.ts';
import type { Origin } from '../../tax/records/parts.ts';
import { partOfQuery } from './part-of-query.ts';

const oldestFirst = [asc(queries.arrival), asc(recordParts.position)];
const currentOf = (subjectId: string) => and(eq(recordParts.riskSubjectId, subjectId), eq(recordParts.current, true));

// One long query would hold up the embedded database, so a large taxpayer is read in pieces, with pauses between.
const BYTES_AT_ONCE = 512 * 1024;
const BYTES_PER_PIECE = 192 * 1024;
const PAUSE_MS = 10;

const size = sql<number>`octet_length(${recordParts.data})`;

async function readInPieces(db: Db, parts: readonly { id: string; size: number }[]): Promise<Map<string, Uint8Array>> {
  const blobs = new Map<string, Uint8Array>();
  let [piece, bytes]: [string[], number] = [[], 0];
  for (const part of parts) {
    piece.push(part.id);
    bytes += part.size;
    if (bytes < BYTES_PER_PIECE && part !== parts.at(-1)) continue;
    await sleep(PAUSE_MS);
    const { id, data } = recordParts;
    for (const row of await db.select({ id, data }).from(recordParts).where(inArray(id, piece)))
      blobs.set(row.id, row.data);
    [piece, bytes] = [[], 0];
  }
  return blobs;
}

type Listed = [id: string, size: number, queryId: string, name: string, channel: Origin['channel'], obtainedOn: string];

/** As one row: for the hundred small parts of a usual taxpayer, a row each costs more than their bytes do. */
async function loadWhere(db: Db, condition: SQL | undefined): Promise<StoredPart[]> {
  const order = sql.join(oldestFirst, sql`, `);
  const isSmall = sql`(select sum(${size}) from ${recordParts} where ${condition}) <= ${BYTES_AT_ONCE}`;
  const [row] = await db
    .select({
      listed: sql<
        Listed[] | null
      >`json_agg(json_build_array(${recordParts.id}, ${size}, ${queries.id}, ${queries.fileName},
        ${queries.channel}, ${queries.obtainedOn}) order by ${order})`,
      joined: sql<Uint8Array | null>`string_agg(${recordParts.data}, ''::bytea order by ${order}) filter (where ${isSmall})`,
    })
    .from(recordParts)
    .innerJoin(queries, partOfQuery)
    .where(condition);
  const listed = row?.listed ?? [];
  const blobs = row?.joined
    ? null
    : await readInPieces(
        db,
        listed.map(([id, size]) => ({ id, size })),
      );
  let end = 0;
  const parts = listed.map(([partId, size, id, name, channel, obtainedOn]) => {
    end += size;
    return {
      data: row?.joined?.subarray(end - size, end) ?? blobs?.get(partId),
      origin: { id, name, channel, obtainedOn },
    };
  });
  // A part never changes, so the pieces are of one moment unless one was deleted meanwhile.
  return parts.every((part): part is StoredPart & typeof part => part.data !== undefined)
    ? parts
    : loadWhere(db, condition);
}

/** A taxpayer's current parts, oldest first, still encoded: `decodeStoredParts` opens them on the CPU pool. */
export const loadParts = (db: Db, subjectId: string): Promise<StoredPart[]> => loadWhere(db, currentOf(subjectId));

export const loadPartsOfYear = (db: Db, subjectId: string, year: number): Promise<StoredPart[]> =>
  loadWhere(db, and(currentOf(subjectId), like(recordParts.period, `${year}-%`)));

/** One query's parts, replaced or not. */
export const loadQueryParts = (db: Db, queryId: string): Promise<StoredPart[]> =>
  loadWhere(db, eq(recordParts.queryId, queryId));

/** What is held for each book and month, with its totals and date, oldest first. No documents are read. */
export function listHoldings(db: Db, subjectId: string) {
  const { kind, book, period, onlyType, documents, documentsByType, exempt, net, vat, total, filedOn } = recordParts;
  const { channel, obtainedOn, createdAt: storedAt } = queries;
  const totals = { documents, documentsByType, exempt, net, vat, total };
  return db
    .select({ kind, book, period, onlyType, filedOn, ...totals, channel, obtainedOn, storedAt })
    .from(recordParts)
    .innerJoin(queries, partOfQuery)
    .where(currentOf(subjectId))
    .orderBy(...oldestFirst);
}

export type Holding = Awaited<ReturnType<typeof listHoldings>>[number];
