import { and, asc, eq, inArray, type SQL } from 'drizzle-orm';
import type { Book } from '../../../../lib/domain/books.ts';
import type { Period } from '../../../../lib/domain/period.ts';
import type { Db } from '../../../infra/database/database.ts';
import { queries, recordParts } from '../../../infra/database/schema/records.ts';
import type { StoredPart } from '../../../tax/stored/part.ts';

/** Naming the taxpayer too lets the planner narrow both tables to it, rather than read every file in the database. */
export const partOfQuery = and(
  eq(recordParts.queryId, queries.id),
  eq(recordParts.riskSubjectId, queries.riskSubjectId),
);

const oldestFirst = [asc(queries.arrival), asc(recordParts.position)];
const currentOf = (subjectId: string) => and(eq(recordParts.riskSubjectId, subjectId), eq(recordParts.current, true));

function loadWhere(db: Db, condition: SQL | undefined): Promise<StoredPart[]> {
  const origin = { id: queries.id, name: queries.fileName, channel: queries.channel, obtainedOn: queries.obtainedOn };
  return db
    .select({ data: recordParts.data, origin })
    .from(recordParts)
    .innerJoin(queries, partOfQuery)
    .where(condition)
    .orderBy(...oldestFirst);
}

/** A taxpayer's current parts, oldest first, still encoded: `decodeStoredParts` opens them on the CPU pool. */
export const loadParts = (db: Db, subjectId: string): Promise<StoredPart[]> => loadWhere(db, currentOf(subjectId));

export const loadBookParts = (db: Db, subjectId: string, book: Book, periods: Period[]): Promise<StoredPart[]> =>
  loadWhere(db, and(currentOf(subjectId), eq(recordParts.book, book), inArray(recordParts.period, periods)));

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
