import { and, desc, eq, notExists, sql } from 'drizzle-orm';
import { alias } from 'drizzle-orm/pg-core';
import { type Db, inWorkspace } from '../../infra/database/database.ts';
import { riskSubjects } from '../../infra/database/schema/portfolio.ts';
import { recordParts, supplierTotals } from '../../infra/database/schema/records.ts';

const vat = sql`sum(${supplierTotals.vat})`.mapWith(Number);
const single = alias(recordParts, 'single');

/** Joins a total to its part while it counts: the part is current, and no single-type download stands in for it. */
const counted = (db: Db) =>
  and(
    eq(recordParts.id, supplierTotals.partId),
    eq(recordParts.current, true),
    notExists(
      db
        .select({ id: single.id })
        .from(single)
        .where(
          sql`${recordParts.onlyType} is null and ${single.onlyType} = ${supplierTotals.type} and ${single.current}
            and (${single.riskSubjectId}, ${single.book}, ${single.period})
              = (${recordParts.riskSubjectId}, ${recordParts.book}, ${recordParts.period})`,
        ),
    ),
  );

/** A taxpayer's suppliers over all its stored purchases, by IVA, largest first. */
export const mainSuppliers = (db: Db, subjectId: string, limit: number): Promise<{ rutBody: number; vat: number }[]> =>
  db
    .select({ rutBody: supplierTotals.rutBody, vat })
    .from(supplierTotals)
    .innerJoin(recordParts, counted(db))
    .where(eq(recordParts.riskSubjectId, subjectId))
    .groupBy(supplierTotals.rutBody)
    .orderBy(desc(vat), supplierTotals.rutBody)
    .limit(limit);

/** The workspace's real taxpayers that buy from these RUTs, by IVA, largest first. */
export const buyersFrom = (db: Db, workspaceId: string, rutBodies: readonly number[]) =>
  db
    .select({
      supplier: supplierTotals.rutBody,
      id: riskSubjects.id,
      name: riskSubjects.name,
      rut: riskSubjects.rut,
      vat,
    })
    .from(supplierTotals)
    .innerJoin(recordParts, counted(db))
    .innerJoin(riskSubjects, eq(riskSubjects.id, recordParts.riskSubjectId))
    .where(
      inWorkspace(
        riskSubjects,
        workspaceId,
        eq(riskSubjects.sample, false),
        sql`${supplierTotals.rutBody} = any(${`{${rutBodies}}`}::int[])`,
      ),
    )
    .groupBy(supplierTotals.rutBody, riskSubjects.id)
    .orderBy(desc(vat), riskSubjects.nameKey);
