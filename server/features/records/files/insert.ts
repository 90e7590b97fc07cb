import type { Problem } from '../../../../lib/contracts/scalars.ts';
import type { FileKind } from '../../../../lib/domain/books.ts';
import type { Period } from '../../../../lib/domain/period.ts';
import { now } from '../../../infra/clock.ts';
import type { Db } from '../../../infra/database/database.ts';
import { insertMany } from '../../../infra/database/insert-many.ts';
import { queries, recordParts } from '../../../infra/database/schema/records.ts';
import type { PackedPart } from '../../../tax/records/packed-part.ts';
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
  await insertMany(tx, recordParts, parts);
}
