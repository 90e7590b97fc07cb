import { and, asc, eq } from 'drizzle-orm';
import type { Db } from '../../infra/database/database.ts';
import { queries, recordParts } from '../../infra/database/schema/records.ts';
import type { StoredPart } from '../../tax/records/codec.ts';

const ofItsQuery = eq(queries.id, recordParts.queryId);
const oldestFirst = [asc(queries.arrival), asc(recordParts.position)];
const currentOf = (subjectId: string) => and(eq(recordParts.riskSubjectId, subjectId), eq(recordParts.current, true));

const selectStored = (db: Db) =>
  db
    .select({
      data: recordParts.data,
      origin: { id: queries.id, name: queries.fileName, channel: queries.channel, obtainedOn: queries.obtainedOn },
    })
    .from(recordParts)
    .innerJoin(queries, ofItsQuery);

/** A taxpayer's current parts, oldest first, still encoded: `decodeStoredParts` opens them on the CPU pool. */
export const loadParts = (db: Db, subjectId: string): Promise<StoredPart[]> =>
  selectStored(db)
    .where(currentOf(subjectId))
    .orderBy(...oldestFirst);

/** One query's parts, replaced or not. */
export const loadQueryParts = (db: Db, queryId: string): Promise<StoredPart[]> =>
  selectStored(db)
    .where(eq(recordParts.queryId, queryId))
    .orderBy(...oldestFirst);

/** What is held for each book and month, with its totals and date, oldest first. No documents are read. */
export function listHoldings(db: Db, subjectId: string) {
  const { kind, book, period, onlyType, documents, documentsByType, exempt, net, vat, total, filedOn } = recordParts;
  const { channel, obtainedOn, createdAt: storedAt } = queries;
  const totals = { documents, documentsByType, exempt, net, vat, total };
  return db
    .select({ kind, book, period, onlyType, filedOn, ...totals, channel, obtainedOn, storedAt })
    .from(recordParts)
    .innerJoin(queries, ofItsQuery)
    .where(currentOf(subjectId))
    .orderBy(...oldestFirst);
}

export type Holding = Awaited<ReturnType<typeof listHoldings>>[number];
