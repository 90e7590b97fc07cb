import { and, desc, eq, notExists, sql } from 'drizzle-orm';
import { alias } from 'drizzle-orm/pg-core';
import { type Db, inWorkspace } from '../../../infra/database/database.ts';
import { riskSubjects } from '../../../infra/database/schema/portfolio.ts';
import { recordParts } from '../../../infra/database/schema/records.ts';

/** Comparing two lists costs their product, so a longer one is matched against each total instead. */
const MOST_RUTS_BY_INDEX = 200;

const totals = sql`unnest(${recordParts.supplierBodies}, ${recordParts.supplierTypes}, ${recordParts.supplierVat}) as totals (body, type, vat)`;
const supplier = sql<number>`totals.body`;
const vat = sql`sum(totals.vat)`.mapWith(Number);
const single = alias(recordParts, 'single');

/** A total counts while its part is current, no single-type download stands in for it, and it is no book beside a register. */
const counted = (db: Db) =>
  and(
    eq(recordParts.current, true),
    notExists(
      db
        .select({ id: single.id })
        .from(single)
        .where(
          sql`${single.current} and case when ${single.kind} = ${recordParts.kind}
              then ${recordParts.onlyType} is null and ${single.onlyType} = totals.type
              else ${single.kind} = 'register' end
            and (${single.riskSubjectId}, ${single.book}, ${single.period})
              = (${recordParts.riskSubjectId}, ${recordParts.book}, ${recordParts.period})`,
        ),
    ),
  );

/** A taxpayer's suppliers over all its stored purchases, by IVA, largest first. */
export const mainSuppliers = (db: Db, subjectId: string, limit: number): Promise<{ rutBody: number; vat: number }[]> =>
  db
    .select({ rutBody: supplier, vat })
    .from(recordParts)
    .innerJoin(totals, counted(db))
    .where(eq(recordParts.riskSubjectId, subjectId))
    .groupBy(supplier)
    .orderBy(desc(vat), supplier)
    .limit(limit);

/** The workspace's real taxpayers that buy from these RUTs, by IVA, largest first. */
export function buyersFrom(db: Db, workspaceId: string, rutBodies: readonly number[]) {
  const wanted = sql`${`{${rutBodies}}`}::int[]`;
  return db
    .select({ supplier, id: riskSubjects.id, name: riskSubjects.name, rut: riskSubjects.rut, vat })
    .from(recordParts)
    .innerJoin(totals, counted(db))
    .innerJoin(riskSubjects, eq(riskSubjects.id, recordParts.riskSubjectId))
    .where(
      inWorkspace(
        riskSubjects,
        workspaceId,
        eq(riskSubjects.sample, false),
        rutBodies.length > MOST_RUTS_BY_INDEX ? undefined : sql`${recordParts.supplierBodies} && ${wanted}`,
        sql`${supplier} = any(${wanted})`,
      ),
    )
    .groupBy(supplier, riskSubjects.id)
    .orderBy(desc(vat), riskSubjects.nameKey);
}
