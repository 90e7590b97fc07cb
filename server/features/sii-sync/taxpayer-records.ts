import type { SourceReport } from '../../../lib/contracts/assessment.ts';
import { formatCount } from '../../../lib/domain/pesos.ts';
import { asksUsToStop, orFailure, SiiFailure } from '../../../lib/sii/failure.ts';
import { readAnnotations, readProfile } from '../../../lib/sii/profile.ts';
import { readSlot } from '../../../lib/sii/reading.ts';
import { LoginRefused } from '../../../lib/sii/session.ts';
import type { Sii } from '../../../lib/sii/transport.ts';
import { walkMonths } from '../../../lib/sii/walk.ts';
import { packPart } from '../../tax/records/packed-part.ts';
import { lookUpNewSuppliers } from '../public-sources/index.ts';
import { storeParts } from '../queries/index.ts';
import { fillProfile, requireSubject } from '../risk-subjects/index.ts';
import {
  claveToTry,
  closeLeftSession,
  type Lease,
  report,
  reporting,
  type SourceContext,
  signedIn,
  whyOffline,
  withLease,
} from '../sii-access/index.ts';
import { type Keeper, keepMonth } from './keep-month.ts';
import { finishSync, startSync } from './plan.ts';
import { reportSync } from './sync-reports.ts';

const NO_CLAVE =
  'No hay una clave tributaria guardada. Guárdala, sincroniza desde tu sesión del SII o sube los archivos.';

const WITHDRAWN = 'La lectura del SII se detuvo: se quitó la clave o se desactivaron las fuentes en línea.';

class Withdrawn extends Error {}

const allFailed = (message: string) => ['sii-rcv', 'sii-f29'].map((source) => report(source, 'failed', message));

const say = (context: SourceContext, label: string) => context.onProgress({ label, done: 0, total: 1 });

async function refreshed(context: SourceContext): Promise<SourceContext> {
  const { services, subject } = context;
  return { ...context, subject: await requireSubject(services.db, subject.workspaceId, subject.id) };
}

async function whySkipped(context: SourceContext): Promise<string | null> {
  return (await whyOffline(context)) ?? (context.subject.sealedClave ? null : NO_CLAVE);
}

async function syncProfile(context: SourceContext, sii: Sii): Promise<SourceReport> {
  const { services, subject, actor } = context;
  const profile = await readProfile(sii, subject.rut);
  await services.db.transaction((tx) => fillProfile(tx, subject.id, profile));

  const annotations = await orFailure(readAnnotations(sii));
  if (annotations instanceof SiiFailure) {
    if (asksUsToStop(annotations.kind)) throw annotations;
    return report('sii-profile', 'ok', 'Se leyeron los datos de Mi SII, pero no sus anotaciones: revísalas en sii.cl.');
  }
  const parts = [packPart({ kind: 'annotations', annotations })];
  await services.db.transaction((tx) =>
    storeParts(tx, subject.id, {
      fileName: 'SII, anotaciones',
      kind: 'f29',
      channel: 'sii',
      parts,
      createdBy: actor.name,
    }),
  );
  const count = formatCount(annotations.length, 'anotación vigente', 'anotaciones vigentes');
  return report('sii-profile', 'ok', `Se leyeron los datos de Mi SII, con ${count}.`);
}

async function syncMonths(context: SourceContext, sii: Sii) {
  const { services, subject, actor, asOf, onProgress } = context;
  const keeper: Keeper = { subject, channel: 'sii', createdBy: actor.name, accessConfirmed: true };
  const months = await startSync(services.db, subject, { asOf, scheduled: actor.userId === null });
  const { misses, stoppedBy } = await walkMonths(months, {
    read: ({ period, open }, wanted) => readSlot(sii, { rut: subject.rut, period, open }, wanted),
    async keep(month, readings) {
      // A sync takes minutes, in which an admin may turn the sources off, or someone may remove the clave.
      if (await whySkipped(await refreshed(context))) throw new Withdrawn(WITHDRAWN);
      return keepMonth(services, keeper, month, readings);
    },
    onProgress,
  });
  if (!stoppedBy) await finishSync(services.db, subject.id);
  return { reports: await reportSync(services.db, subject.id, months, misses), expired: stoppedBy === 'signed-out' };
}

/** One session, from login to logout. */
async function visit(stale: SourceContext, lease: Lease): Promise<{ reports: SourceReport[]; expired?: boolean }> {
  // While this run waited, another may have had the clave rejected, or a person may have changed it.
  const context = await refreshed(stale);
  const skipped = await whySkipped(context);
  if (skipped) return { reports: [report('sii-rcv', 'skipped', skipped)] };
  const permit = await claveToTry(context.services, context.subject, context.actor);
  if ('refusal' in permit) return { reports: allFailed(permit.refusal) };

  await say(context, 'Ingresando al SII');
  try {
    return await signedIn(context, lease, permit.clave, async (sii) => {
      const profile = await syncProfile(context, sii);
      const { reports, expired } = await syncMonths(await refreshed(context), sii);
      return { reports: [profile, ...reports], expired };
    });
  } catch (error) {
    if (error instanceof LoginRefused || error instanceof SiiFailure || error instanceof Withdrawn)
      return { reports: allFailed(error.message) };
    throw error;
  }
}

/** Stage 3: signs in with the clave tributaria, and stores what is new. */
export async function fetchTaxpayerRecords(context: SourceContext): Promise<SourceReport[]> {
  const { services, subject, signal } = context;
  const reports = await reporting(context, 'sii-rcv', async () => {
    const skipped = await whySkipped(context);
    if (skipped) return [report('sii-rcv', 'skipped', skipped)];
    const onWait = () => say(context, 'Esperando que termine otra sesión de este RUT en el SII');
    return withLease(services, subject.rut, { signal, onWait }, async (lease) => {
      await closeLeftSession(context, lease);
      const first = await visit(context, lease);
      // The SII accepted this clave moments ago, so a session that lapsed is opened again, once.
      return (first.expired ? await visit(context, lease) : first).reports;
    });
  });
  const synced = reports.some(({ source, outcome }) => source === 'sii-rcv' && outcome === 'ok');
  const allWell = synced && reports.every(({ outcome }) => outcome !== 'failed');
  return allWell ? [...reports, ...(await lookUpNewSuppliers(context))] : reports;
}
