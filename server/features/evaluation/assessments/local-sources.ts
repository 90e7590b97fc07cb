import { and, eq, max, sql } from 'drizzle-orm';
import type { SourceReport } from '../../../../lib/contracts/assessment.ts';
import { formatDate } from '../../../../lib/domain/calendar-date.ts';
import { formatCount } from '../../../../lib/domain/pesos.ts';
import { santiagoDate } from '../../../../lib/domain/santiago-time.ts';
import { type Db, inWorkspace } from '../../../infra/database/database.ts';
import { riskSubjects } from '../../../infra/database/schema/portfolio.ts';
import { queries, recordParts } from '../../../infra/database/schema/records.ts';
import { siiSituations } from '../../../infra/database/schema/sources.ts';
import { withLookUp } from '../../../tax/lists/registry/listing.ts';
import type { SupplierFacts } from '../../../tax/records/taxpayer-records.ts';
import type { StoredPart } from '../../../tax/stored/part.ts';
import { type ImportedList, registryState, type SubjectRow, supplierFacts } from '../../clients/index.ts';
import { publicSupplierFacts, report } from '../../sii/index.ts';

/** Uploads and syncs from the browser, each dated by its latest arrival. */
export async function heldRecordReports(db: Db, subjectId: string, parts: StoredPart[]): Promise<SourceReport[]> {
  const arrivals = await db
    .select({ channel: queries.channel, at: max(queries.createdAt) })
    .from(queries)
    .where(eq(queries.riskSubjectId, subjectId))
    .groupBy(queries.channel);
  const lastArrival = (wanted: string) => arrivals.find(({ channel }) => channel === wanted)?.at ?? undefined;
  const countFrom = (channel: string) =>
    new Set(parts.filter(({ origin }) => origin.channel === channel).map(({ origin }) => origin.id)).size;
  const [files, synced] = [countFrom('file'), countFrom('browser')];
  const uploads =
    files > 0
      ? report('uploads', 'ok', `${formatCount(files, 'archivo subido', 'archivos subidos')}.`, lastArrival('file'))
      : report('uploads', 'empty', 'No hay archivos subidos en uso.');
  const message = `${formatCount(synced, 'registro leído', 'registros leídos')} desde tu sesión en el SII.`;
  return synced > 0 ? [uploads, report('sii-session', 'ok', message, lastArrival('browser'))] : [uploads];
}

function registryReport(
  subject: SubjectRow,
  list: ImportedList | undefined,
  { listed, suppliers }: { listed: number; suppliers: number },
): SourceReport {
  if (subject.sample)
    return report('registry', 'skipped', 'Los ejemplos son inventados: no se consulta ninguna fuente.');
  if (!list) return report('registry', 'skipped', 'No se ha importado la nómina de personas jurídicas del SII.');
  const imported = `Nómina importada el ${formatDate(santiagoDate(list.importedAt))}`;
  const found = `figuran ${listed} de ${formatCount(suppliers, 'proveedor', 'proveedores')}`;
  return report('registry', listed > 0 ? 'ok' : 'empty', `${imported}: ${found}.`, list.importedAt);
}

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
