import { sql } from 'drizzle-orm';
import type { Problem } from '../../../lib/contracts/scalars.ts';
import type { FileKind } from '../../../lib/domain/books.ts';
import type { Period } from '../../../lib/domain/period.ts';
import type { Db } from '../../infra/database/database.ts';
import { queries, recordParts, supplierTotals } from '../../infra/database/schema/records.ts';
import type { PackedPart } from '../../tax/records/packed-part.ts';
import type { LedgerPart, LedgerQuery } from './ledger.ts';

export interface NewQuery extends LedgerQuery {
  fileName: string;
  kind: FileKind;
  createdBy: string;
  problems?: Problem[];
  problemCount?: number;
  parts: (PackedPart & LedgerPart)[];
}

const PROBLEMS_KEPT = 100;

/** A statement takes at most 65,535 parameters, and a part has 17. */
const PARTS_PER_STATEMENT = 1000;

export const periodsOf = (parts: readonly PackedPart[]): Period[] =>
  [...new Set(parts.flatMap(({ period }) => period ?? []))].sort();

export const documentsOf = (parts: readonly PackedPart[]): number =>
  parts.reduce((sum, { documents }) => sum + documents, 0);

async function insertSupplierTotals(tx: Db, parts: NewQuery['parts']): Promise<void> {
  const selects = parts.flatMap(({ id, suppliers }) =>
    suppliers?.rutBodies.length
      ? sql`select ${id}::uuid, * from unnest(${`{${suppliers.rutBodies}}`}::int[], ${`{${suppliers.types}}`}::int[], ${`{${suppliers.vat}}`}::bigint[])`
      : [],
  );
  if (selects.length)
    await tx.execute(
      sql`insert into ${supplierTotals} (part_id, rut_body, type, vat) ${sql.join(selects, sql` union all `)}`,
    );
}

export async function insertQueries(
  tx: Db,
  workspaceId: string,
  riskSubjectId: string,
  added: readonly NewQuery[],
): Promise<void> {
  if (!added.length) return;
  await tx.insert(queries).values(
    added.map(({ parts, problems = [], problemCount = problems.length, ...query }) => ({
      ...query,
      workspaceId,
      riskSubjectId,
      periods: periodsOf(parts),
      documents: documentsOf(parts),
      problems: problems.slice(0, PROBLEMS_KEPT),
      problemCount,
    })),
  );
  const parts = added.flatMap((query) =>
    query.parts.map((part, position) => ({ ...part, queryId: query.id, riskSubjectId, position })),
  );
  for (let from = 0; from < parts.length; from += PARTS_PER_STATEMENT)
    await tx.insert(recordParts).values(parts.slice(from, from + PARTS_PER_STATEMENT));
  await insertSupplierTotals(tx, parts);
}
