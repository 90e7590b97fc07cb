import { asc, eq, inArray, not } from 'drizzle-orm';
import type { Problem } from '../../../../lib/contracts/scalars.ts';
import type { FileKind } from '../../../../lib/domain/books.ts';
import type { CalendarDate } from '../../../../lib/domain/calendar-date.ts';
import type { Period } from '../../../../lib/domain/period.ts';
import { now } from '../../../infra/clock.ts';
import type { Db } from '../../../infra/database/database.ts';
import { insertMany } from '../../../infra/database/insert-many.ts';
import { riskSubjects } from '../../../infra/database/schema/portfolio.ts';
import { queries, recordParts } from '../../../infra/database/schema/records.ts';
import { currentParts } from '../../../tax/records/current-parts.ts';
import type { PackedPart } from '../../../tax/stored/part.ts';
import { lockSubjects, noteRecords, subjectNotFound } from '../../clients/index.ts';
import { type Ledger, type LedgerPart, type LedgerQuery, partsOf } from './ledger.ts';
import { partOfQuery } from './load.ts';

/** Holds the taxpayer's row until the transaction ends, so that its records change one writer at a time. */
export async function lockLedger(tx: Db, subjectId: string): Promise<{ workspaceId: string; ledger: Ledger }> {
  const [subject] = await lockSubjects(tx, eq(riskSubjects.id, subjectId));
  if (!subject) throw subjectNotFound();

  const { id, kind, book, period, onlyType, documents, documentsByType, filedOn, current } = recordParts;
  const { arrival, channel, digest, obtainedOn } = queries;
  const rows = await tx
    .select({
      query: { id: queries.id, arrival, channel, digest, obtainedOn },
      part: { id, kind, book, period, onlyType, documents, documentsByType, filedOn, current },
    })
    .from(queries)
    .leftJoin(recordParts, partOfQuery)
    .where(eq(queries.riskSubjectId, subjectId))
    .orderBy(asc(queries.arrival), asc(recordParts.position));
  const ledger: Ledger = [];
  for (const { query, part } of rows) {
    if (ledger.at(-1)?.id !== query.id) ledger.push({ ...query, parts: [] });
    if (part) ledger.at(-1)?.parts.push(part);
  }
  return { workspaceId: subject.workspaceId, ledger };
}

const lastOf = (parts: readonly LedgerPart[]): Period | undefined =>
  parts
    .flatMap(({ period }) => period ?? [])
    .sort()
    .at(-1);

function summarize(ledger: Ledger) {
  const parts = partsOf(ledger);
  const filed = parts.filter(({ kind, documents }) => kind === 'filing' && documents > 0);
  const unfiled: Record<Period, CalendarDate> = {};
  for (const { obtainedOn, parts } of ledger)
    for (const { kind, period } of parts)
      if (kind === 'filing' && period && obtainedOn > (unfiled[period] ?? '')) unfiled[period] = obtainedOn;
  for (const { period } of filed) if (period) delete unfiled[period];
  // The book that ends first limits what can be compared.
  const [lastInBooks] = ['sales', 'purchases']
    .flatMap((name) => lastOf(parts.filter(({ book }) => book === name)) ?? [])
    .sort();
  const lastFiledPeriod = lastOf(filed) ?? null;
  return { lastPeriodCovered: lastInBooks ?? lastFiledPeriod, lastFiledPeriod, unfiled };
}

/** Brings all that is derived from a ledger into line with it: which parts are current, and the taxpayer's standing. */
export async function settleLedger(tx: Db, subjectId: string, ledger: Ledger): Promise<void> {
  const parts = partsOf(ledger);
  const current = new Set(currentParts(parts));
  const stale = parts.filter((part) => part.current !== current.has(part)).map(({ id }) => id);
  if (stale.length)
    await tx
      .update(recordParts)
      .set({ current: not(recordParts.current) })
      .where(inArray(recordParts.id, stale));
  await noteRecords(
    tx,
    subjectId,
    { dataUpdatedAt: ledger.length ? now() : null, ...summarize(ledger) },
    ledger.at(-1)?.channel,
  );
}

export interface NewQuery extends LedgerQuery {
  fileName: string;
  kind: FileKind;
  createdBy: string;
  problems?: Problem[];
  problemCount?: number;
  parts: (PackedPart & LedgerPart)[];
}

const PROBLEMS_KEPT = 100;
/** A statement takes 65,535 values. */
const PARTS_PER_STATEMENT = 1000;

export const periodsOf = (parts: readonly PackedPart[]): Period[] =>
  [...new Set(parts.flatMap(({ period }) => period ?? []))].sort();

export const documentsOf = (parts: readonly PackedPart[]): number =>
  parts.reduce((sum, { documents }) => sum + documents, 0);

export async function insertQueries(
  tx: Db,
  workspaceId: string,
  riskSubjectId: string,
  added: readonly NewQuery[],
): Promise<void> {
  if (!added.length) return;
  const createdAt = now();
  await insertMany(
    tx,
    queries,
    added.map((query) => ({
      workspaceId,
      riskSubjectId,
      createdAt,
      periods: periodsOf(query.parts),
      documents: documentsOf(query.parts),
      ...query,
      problems: query.problems?.slice(0, PROBLEMS_KEPT) ?? [],
      problemCount: query.problemCount ?? query.problems?.length ?? 0,
    })),
  );
  const parts = added.flatMap((query) =>
    query.parts.map((part, position) => ({
      queryId: query.id,
      riskSubjectId,
      position,
      supplierBodies: part.suppliers?.rutBodies ?? null,
      supplierTypes: part.suppliers?.types ?? null,
      supplierVat: part.suppliers?.vat ?? null,
      ...part,
    })),
  );
  for (let from = 0; from < parts.length; from += PARTS_PER_STATEMENT)
    await insertMany(tx, recordParts, parts.slice(from, from + PARTS_PER_STATEMENT));
}
