import { and, eq, ne } from 'drizzle-orm';
import type { SourceReport } from '../../../../lib/contracts/assessment.ts';
import { formatPeriodRuns } from '../../../../lib/domain/period.ts';
import { formatCount } from '../../../../lib/domain/pesos.ts';
import type { Slot } from '../../../../lib/domain/sii-slots.ts';
import { asksUsToStop, FAILURE_MESSAGES, orFailure, SiiFailure } from '../../../../lib/sii/failure.ts';
import { remembering } from '../../../../lib/sii/limit.ts';
import { isOfUnfiledReturn, readAnnotations, readProfile } from '../../../../lib/sii/profile.ts';
import { readSlot } from '../../../../lib/sii/slots.ts';
import type { Sii } from '../../../../lib/sii/transport.ts';
import { describeMisses, type Miss, type PlannedMonth, walkMonths } from '../../../../lib/sii/walk.ts';
import { now } from '../../../infra/clock.ts';
import type { Db } from '../../../infra/database/database.ts';
import { siiSlots } from '../../../infra/database/schema/sources.ts';
import { packPart } from '../../../tax/stored/part.ts';
import { fillProfile } from '../../clients/index.ts';
import { storeParts } from '../../records/index.ts';
import { report, reporting, type SourceContext } from '../access/context.ts';
import { heldUntil } from '../access/hold.ts';
import { withLease } from '../access/lease.ts';
import { endIfWithdrawn, refreshed, visit, whySkipped } from '../access/visit.ts';
import { lookUpNewSuppliers } from '../public/look-ups.ts';
import type { Keeper } from './keep-records.ts';
import { keepReadings } from './keep-records.ts';
import { finishSync, startSync } from './plan.ts';
import { RECENT_MONTHS, SLOT_RULES, type Source } from './slot-rules.ts';
import { describeResumption, hasLatestMonths, resumeFrom } from './unfinished.ts';

const WORDING = {
  'sii-rcv': {
    read: 'Se leyó el registro de compras y ventas',
    none: 'El SII no tiene compras ni ventas de este contribuyente',
  },
  'sii-f29': { read: 'Se leyeron los F29', none: 'El SII no tiene ningún F29 de este contribuyente' },
  'sii-f22': { read: 'Se consultaron los F22 y sus observaciones', none: null },
  'sii-fees': {
    read: 'Se leyeron las boletas de honorarios y de terceros',
    none: 'El SII no tiene boletas de honorarios ni de terceros de este contribuyente',
  },
  'sii-notices': { read: 'Se leyó la lista de notificaciones y cartas del SII, sin abrirlas', none: null },
} satisfies Record<Source, { read: string; none: string | null }>;

/** How each source fared. */
async function reportSync(
  db: Db,
  subjectId: string,
  months: readonly PlannedMonth[],
  misses: readonly Miss[],
): Promise<SourceReport[]> {
  const withData = await db
    .selectDistinct({ slot: siiSlots.slot })
    .from(siiSlots)
    .where(and(eq(siiSlots.riskSubjectId, subjectId), ne(siiSlots.fingerprint, '')));

  return Object.entries(WORDING).flatMap(([source, { read, none }]) => {
    const covers = ({ slot }: { slot: Slot }) => SLOT_RULES[slot].source === source;
    const own = misses.filter(covers);
    if (own.some(({ slot }) => SLOT_RULES[slot].essential)) return report(source, 'failed', describeMisses(own));
    const asked = ({ wanted }: PlannedMonth) => wanted.some(covers);
    if (!none) return months.some(asked) ? report(source, 'ok', `${read}.`) : [];
    const periods = months.filter((month) => !month.open || asked(month)).map(({ period }) => period);
    const range = periods.length > 0 ? ` de ${formatPeriodRuns(periods)}` : '';
    if (!withData.some(covers)) return report(source, 'empty', `${none}${range}.`);
    return report(source, 'ok', `${read}${range}.${own.length > 0 ? ` ${describeMisses(own)}` : ''}`);
  });
}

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

async function syncAll(session: Sii, context: SourceContext, latestOnly: boolean) {
  const { profile, notedAsNonFiler } = await syncProfile(context, session);
  // The profile may have brought the start of activities.
  const { services, subject, actor, asOf, onProgress } = await refreshed(context);
  const keeper: Keeper = { subject, channel: 'sii', createdBy: actor.name, accessConfirmed: true, notedAsNonFiler };
  const planned = await startSync(services.db, subject, { asOf, scheduled: actor.userId === null });
  const months = latestOnly ? planned.slice(0, RECENT_MONTHS + 1) : planned;
  const deferred = months.length < planned.length;
  const sii = remembering(session);
  const { misses, stoppedBy } = await walkMonths(months, {
    read: ({ period, open }, wanted) => readSlot(sii, { rut: subject.rut, period, open }, wanted),
    async keep(month, readings) {
      await endIfWithdrawn(context);
      return keepReadings(services, keeper, month, readings);
    },
    onProgress,
  });
  if (!stoppedBy && !deferred) await finishSync(services.db, subject.id);
  const reports = [profile, ...(await reportSync(services.db, subject.id, months, misses))];
  return { reports, stoppedBy, deferred };
}

/**
 * Stage 3: signs in with the clave tributaria, and stores what is new. A first sync takes minutes, so among many it
 * reads only the latest months, and leaves the rest until everyone has theirs.
 */
export async function fetchTaxpayerRecords(context: SourceContext): Promise<SourceReport[]> {
  const { services, subject, signal } = context;
  const { db } = services;
  let leftForLater = false;
  const reports = await reporting(context, 'sii-rcv', async () => {
    const skipped = await whySkipped(context);
    const latestOnly = Boolean(context.background) && !skipped && !(await hasLatestMonths(db, subject.id));
    const sync = (sii: Sii, fresh: SourceContext) => syncAll(sii, fresh, latestOnly);
    const waiter = { signal, onWait: () => context.onProgress(WAITING) };
    const visited = skipped
      ? { skipped }
      : await withLease(services, subject.rut, waiter, async (lease) => {
          const first = await visit(context, lease, sync);
          // The SII accepted this clave moments ago, so a session that lapsed is opened again, once.
          return 'result' in first && first.result.stoppedBy === 'signed-out' ? visit(context, lease, sync) : first;
        });
    if ('skipped' in visited) {
      await resumeFrom(db, subject.id, null);
      return [report('sii-rcv', 'skipped', visited.skipped)];
    }
    const { reports, stoppedBy, deferred } =
      'result' in visited
        ? visited.result
        : {
            reports: VITAL_SOURCES.map((source) => report(source, 'failed', visited.failed)),
            stoppedBy: null,
            deferred: false,
          };
    const isLimited = reports.some(({ message }) => message.includes(FAILURE_MESSAGES.throttled));
    // Only after a pass that got somewhere, or each next one would be a first one too.
    leftForLater = deferred && !stoppedBy && (await hasLatestMonths(db, subject.id));
    const resumesAt = isLimited ? await heldUntil(db, subject.workspaceId) : leftForLater ? now() : null;
    await resumeFrom(db, subject.id, resumesAt);
    if (stoppedBy || isLimited)
      for (const one of reports) if (one.outcome === 'failed') one.message += ` ${describeResumption(resumesAt)}`;
    return reports;
  });
  const synced = reports.some(({ source, outcome }) => source === 'sii-rcv' && outcome === 'ok');
  const allWell =
    synced && !reports.some(({ source, outcome }) => VITAL_SOURCES.includes(source) && outcome === 'failed');
  return allWell && !leftForLater ? [...reports, ...(await lookUpNewSuppliers(context))] : reports;
}

/** A failure from before the clave was changed or removed says nothing of it. */
export const sinceClave = (reports: SourceReport[], changedAt: Date | null): SourceReport[] =>
  reports.map((one) =>
    VITAL_SOURCES.includes(one.source) && one.outcome === 'failed' && changedAt && new Date(one.at) < changedAt
      ? report(one.source, 'skipped', 'La clave cambió después de la última lectura. Evalúa para leer el SII de nuevo.')
      : one,
  );
