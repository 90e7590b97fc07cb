import { eq } from 'drizzle-orm';
import type { SourceReport } from '../../../lib/contracts/assessment.ts';
import type { Db } from '../../infra/database/database.ts';
import { workspaces } from '../../infra/database/schema/identity.ts';
import type { Settings } from '../../infra/settings.ts';
import type { SupplierFacts } from '../../tax/records/taxpayer-records.ts';
import { report, type SourceContext, type Subject } from './context.ts';

export type { SourceContext } from './context.ts';

export async function willFetch(db: Db, settings: Settings, subject: Subject): Promise<boolean> {
  if (subject.sample) return false;
  if (settings.sources) return settings.sources !== 'off';
  const [workspace] = await db.select().from(workspaces).where(eq(workspaces.id, subject.workspaceId));
  return workspace?.onlineSources ?? false;
}

async function whySkipped({ services, subject }: SourceContext): Promise<string> {
  if (subject.sample) return 'Los contribuyentes de ejemplo nunca se consultan en línea.';
  if (!(await willFetch(services.db, services.settings, subject))) return 'Las fuentes en línea están desactivadas.';
  return subject.sealedClave ? 'Esta fuente aún no está disponible.' : 'No hay una clave tributaria guardada.';
}

export const fetchPublicSources = async (context: SourceContext): Promise<SourceReport[]> => [
  report('sii-public', 'skipped', await whySkipped(context)),
];

export const fetchTaxpayerRecords = async (context: SourceContext): Promise<SourceReport[]> => [
  report('sii-rcv', 'skipped', await whySkipped(context)),
];

export const publicSupplierFacts = async (
  _db: Db,
  _workspaceId: string,
  _bodies: readonly number[],
): Promise<Map<number, SupplierFacts>> => new Map();

export const estimateSyncSeconds = async (
  _db: Db,
  _settings: Settings,
  _workspaceId: string,
  _subjectIds: readonly string[],
): Promise<number | null> => null;
