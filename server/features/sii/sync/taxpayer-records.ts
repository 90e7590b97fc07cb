import type { SourceReport } from '../../../../lib/contracts/assessment.ts';
import { formatCount } from '../../../../lib/domain/pesos.ts';
import { asksUsToStop, orFailure, SiiFailure } from '../../../../lib/sii/failure.ts';
import { remembering } from '../../../../lib/sii/limit.ts';
import { isOfUnfiledReturn, readAnnotations, readProfile } from '../../../../lib/sii/profile.ts';
import { readSlot } from '../../../../lib/sii/slots.ts';
import type { Sii } from '../../../../lib/sii/transport.ts';
import { walkMonths } from '../../../../lib/sii/walk.ts';
import { packPart } from '../../../tax/records/packed-part.ts';
import { fillProfile } from '../../clients/index.ts';
import { storeParts } from '../../records/index.ts';
import { report, reporting, type SourceContext } from '../access/context.ts';
import { withLease } from '../access/lease.ts';
import { endIfWithdrawn, refreshed, visit, whySkipped } from '../access/visit.ts';
import { lookUpNewSuppliers } from '../public/look-ups.ts';
import { keepReadings } from './keep-month.ts';
import type { Keeper } from './keep-records.ts';
import { finishSync, startSync } from './plan.ts';
import { reportSync } from './sync-reports.ts';

const VITAL_SOURCES = ['sii-rcv', 'sii-f29'];

const WAITING = { label: 'Esperando que termine otra sesión de este RUT en el SII', done: 0, total: 1 };

async function syncProfile(
  context: SourceContext,
  sii: Sii,
): Promise<{ profile: SourceReport; notedAsNonFiler: boolean }> {
  const { services, subject, actor } = context;
  const profile = await readProfile(sii, subject.rut);
  await services.db.transaction((tx) => fillProfile(tx, subject.id, profile));

  const annotations = await orFailure(readAnnotations(sii));
  if (annotations instanceof SiiFailure) {
    if (asksUsToStop(annotations.kind)) throw annotations;
    const message = 'Se leyeron los datos de Mi SII, pero no sus anotaciones: revísalas en sii.cl.';
    return { profile: report('sii-profile', 'ok', message), notedAsNonFiler: false };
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
  return {
    profile: report('sii-profile', 'ok', `Se leyeron los datos de Mi SII, con ${count}.`),
    notedAsNonFiler: annotations.some(isOfUnfiledReturn),
  };
}

async function syncAll(session: Sii, context: SourceContext) {
  const { profile, notedAsNonFiler } = await syncProfile(context, session);
  // The profile may have brought the start of activities.
  const { services, subject, actor, asOf, onProgress } = await refreshed(context);
  const keeper: Keeper = { subject, channel: 'sii', createdBy: actor.name, accessConfirmed: true, notedAsNonFiler };
  const months = await startSync(services.db, subject, { asOf, scheduled: actor.userId === null });
  const sii = remembering(session);
  const { misses, stoppedBy } = await walkMonths(months, {
    read: ({ period, open }, wanted) => readSlot(sii, { rut: subject.rut, period, open }, wanted),
    async keep(month, readings) {
      await endIfWithdrawn(context);
      return keepReadings(services, keeper, month, readings);
    },
    onProgress,
  });
  if (!stoppedBy) await finishSync(services.db, subject.id);
  const reports = [profile, ...(await reportSync(services.db, subject.id, months, misses))];
  return { reports, expired: stoppedBy === 'signed-out' };
}

/** Stage 3: signs in with the clave tributaria, and stores what is new. */
export async function fetchTaxpayerRecords(context: SourceContext): Promise<SourceReport[]> {
  const { services, subject, signal } = context;
  const reports = await reporting(context, 'sii-rcv', async () => {
    const skipped = await whySkipped(context);
    const waiter = { signal, onWait: () => context.onProgress(WAITING) };
    const visited = skipped
      ? { skipped }
      : await withLease(services, subject.rut, waiter, async (lease) => {
          const first = await visit(context, lease, syncAll);
          // The SII accepted this clave moments ago, so a session that lapsed is opened again, once.
          return 'result' in first && first.result.expired ? visit(context, lease, syncAll) : first;
        });
    if ('skipped' in visited) return [report('sii-rcv', 'skipped', visited.skipped)];
    if ('failed' in visited) return VITAL_SOURCES.map((source) => report(source, 'failed', visited.failed));
    return visited.result.reports;
  });
  const synced = reports.some(({ source, outcome }) => source === 'sii-rcv' && outcome === 'ok');
  const allWell =
    synced && !reports.some(({ source, outcome }) => VITAL_SOURCES.includes(source) && outcome === 'failed');
  return allWell ? [...reports, ...(await lookUpNewSuppliers(context))] : reports;
}
