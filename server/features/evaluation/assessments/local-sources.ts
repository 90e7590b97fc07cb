import { eq, max } from 'drizzle-orm';
import type { SourceReport } from '../../../../lib/contracts/assessment.ts';
import { formatDate } from '../../../../lib/domain/calendar-date.ts';
import { formatCount } from '../../../../lib/domain/pesos.ts';
import { santiagoDate } from '../../../../lib/domain/santiago-time.ts';
import { now } from '../../../infra/clock.ts';
import type { Db } from '../../../infra/database/database.ts';
import { queries } from '../../../infra/database/schema/records.ts';
import type { StoredPart } from '../../../tax/records/codec.ts';
import type { ImportedList, SubjectRow } from '../../clients/index.ts';

const report = (source: string, outcome: SourceReport['outcome'], message: string, at?: Date | null): SourceReport => ({
  source,
  outcome,
  at: (at ?? now()).toISOString(),
  message,
});

/** Uploads and syncs from the browser, each dated by its latest arrival. */
export async function heldRecordReports(db: Db, subjectId: string, parts: StoredPart[]): Promise<SourceReport[]> {
  const arrivals = await db
    .select({ channel: queries.channel, at: max(queries.createdAt) })
    .from(queries)
    .where(eq(queries.riskSubjectId, subjectId))
    .groupBy(queries.channel);
  const lastArrival = (wanted: string) => arrivals.find(({ channel }) => channel === wanted)?.at;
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

export function registryReport(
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
