import { asc, eq, inArray, not } from 'drizzle-orm';
import type { Period } from '../../../lib/domain/period.ts';
import { now } from '../../infra/clock.ts';
import type { Db } from '../../infra/database/database.ts';
import { riskSubjects } from '../../infra/database/schema/portfolio.ts';
import { queries, recordParts } from '../../infra/database/schema/records.ts';
import { noPaymentDeadline } from '../../tax/engine/index.ts';
import { currentParts } from '../../tax/records/current-parts.ts';
import { subjectNotFound } from '../risk-subjects/index.ts';
import { type Ledger, partsOf } from './ledger.ts';
import { partOfQuery } from './part-of-query.ts';

/** The period falling due is at most two behind the newest that a source can speak of. */
const UNFILED_PERIODS_KEPT = 3;

/** Holds the taxpayer's row until the transaction ends, so that its records change one writer at a time. */
export async function lockLedger(tx: Db, subjectId: string): Promise<{ workspaceId: string; ledger: Ledger }> {
  const [subject] = await tx
    .select({ workspaceId: riskSubjects.workspaceId })
    .from(riskSubjects)
    .where(eq(riskSubjects.id, subjectId))
    .for('no key update');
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

function filingColumns(ledger: Ledger) {
  const filings = ledger.flatMap(({ obtainedOn, parts }) =>
    parts.flatMap(({ kind, period, documents }) =>
      kind === 'filing' && period ? [{ period, obtainedOn, filed: documents > 0 }] : [],
    ),
  );
  const periodsOf = (some: typeof filings): Period[] => [...new Set(some.map(({ period }) => period))].sort();
  const filed = periodsOf(filings.filter((filing) => filing.filed));
  const unfiled = filings.filter(({ period }) => !filed.includes(period));
  const missing = unfiled.filter(({ period, obtainedOn }) => obtainedOn > noPaymentDeadline(period));
  return {
    lastFiledPeriod: filed.at(-1) ?? null,
    unfiledPeriods: periodsOf(unfiled).slice(-UNFILED_PERIODS_KEPT),
    lastMissingPeriod: periodsOf(missing).at(-1) ?? null,
  };
}

/** Brings all that is derived from a ledger into line with it: which parts are current, and the taxpayer's row. */
export async function settleLedger(tx: Db, subjectId: string, ledger: Ledger): Promise<void> {
  const parts = partsOf(ledger);
  const current = new Set(currentParts(parts));
  const stale = parts.filter((part) => part.current !== current.has(part)).map(({ id }) => id);
  if (stale.length)
    await tx
      .update(recordParts)
      .set({ current: not(recordParts.current) })
      .where(inArray(recordParts.id, stale));
  await tx
    .update(riskSubjects)
    .set({ dataUpdatedAt: ledger.length ? now() : null, ...filingColumns(ledger) })
    .where(eq(riskSubjects.id, subjectId));
}
