import { and, eq, sql } from 'drizzle-orm';
import type { SourceReport } from '../../../../lib/contracts/assessment.ts';
import { type Db, inWorkspace } from '../../../infra/database/database.ts';
import { riskSubjects } from '../../../infra/database/schema/portfolio.ts';
import { recordParts } from '../../../infra/database/schema/records.ts';
import { siiSituations } from '../../../infra/database/schema/sources.ts';
import { withLookUp } from '../../../tax/lists/registry/listing.ts';
import type { SupplierFacts } from '../../../tax/records/taxpayer-records.ts';
import { registryState, type SubjectRow, supplierFacts } from '../../clients/index.ts';
import { publicSupplierFacts } from '../../sii/index.ts';
import { registryReport } from './local-sources.ts';

async function supplierBodies(db: Db, subjectId: string): Promise<number[]> {
  const [row] = await db
    .select({ bodies: sql<number[] | null>`json_agg(distinct body)` })
    .from(recordParts)
    .crossJoin(sql`unnest(${recordParts.supplierBodies}) as body`)
    .where(and(eq(recordParts.riskSubjectId, subjectId), eq(recordParts.current, true)));
  return row?.bodies ?? [];
}

async function hasLookUps(db: Db, workspaceId: string): Promise<boolean> {
  const found = await db
    .select({ rutBody: siiSituations.rutBody })
    .from(siiSituations)
    .innerJoin(riskSubjects, eq(riskSubjects.id, siiSituations.riskSubjectId))
    .where(inWorkspace(riskSubjects, workspaceId))
    .limit(1);
  return found.length > 0;
}

/** None for a sample, whose invented suppliers may share a RUT with real companies. */
export async function loadSuppliers(
  db: Db,
  subject: SubjectRow,
): Promise<{ suppliers: Map<number, SupplierFacts>; report: SourceReport }> {
  const { names, companies, activities } = subject.sample ? {} : await registryState(db);
  const list = names ?? companies;
  const anySource =
    !subject.sample && ((list ?? activities) !== undefined || (await hasLookUps(db, subject.workspaceId)));
  const bodies = anySource ? await supplierBodies(db, subject.id) : [];
  const suppliers = bodies.length > 0 ? await supplierFacts(db, bodies) : new Map<number, SupplierFacts>();
  const listed = [...suppliers.values()].filter(({ undated }) => !undated).length;
  const report = registryReport(subject, list, { listed, suppliers: bodies.length });
  if (bodies.length > 0)
    for (const [body, facts] of await publicSupplierFacts(db, subject.workspaceId, bodies))
      suppliers.set(body, withLookUp(facts, suppliers.get(body)));
  return { suppliers, report };
}
