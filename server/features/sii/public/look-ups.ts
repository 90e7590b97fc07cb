import type { SourceReport } from '../../../../lib/contracts/assessment.ts';
import { formatCount } from '../../../../lib/domain/pesos.ts';
import { formatRut, isCompanyRut, rutBody, rutFromBody } from '../../../../lib/domain/rut.ts';
import { santiagoDate } from '../../../../lib/domain/santiago-time.ts';
import { asksUsToStop, orFailure, SiiFailure } from '../../../../lib/sii/failure.ts';
import { isLookUpOpen, readSituation } from '../../../../lib/sii/situation.ts';
import { now, today } from '../../../infra/clock.ts';
import { outboundFetch } from '../../../infra/outbound.ts';
import { fillProfile, refreshIndicators, registryProfile } from '../../clients/index.ts';
import { mainSuppliers } from '../../records/index.ts';
import { report, reporting, type SourceContext, whyOffline } from '../access/context.ts';
import { connectShared } from '../access/pace.ts';
import { type CachedSituation, cachedSituations, cacheSituation } from './situations.ts';

export const MAIN_SUPPLIERS = 20;

const SUPPLIER_CACHE_MS = 7 * 86_400_000;
const FAILURES_ALLOWED = 3;

const CAPTCHA_ON =
  'La consulta pública del SII pide un captcha, y Sereno no los resuelve. Se usa la nómina del SII, si está importada; también puedes consultar en www2.sii.cl/stc/noauthz.';

type LookUp = (body: number) => Promise<CachedSituation | SiiFailure>;

/** Asks whether the captcha is off before its first look-up, and sends nothing more once it has reason to stop. */
function openLookUps(context: SourceContext): LookUp {
  const { services, subject, signal } = context;
  const sii = connectShared(context, {
    fetch: outboundFetch(services.settings.sources),
    cookie: () => undefined,
    signal,
  });
  let isOpen: boolean | SiiFailure | undefined;
  let failures = 0;
  return async (body) => {
    isOpen ??= await orFailure(isLookUpOpen(sii));
    if (isOpen !== true) return isOpen || new SiiFailure('captcha', 'enabled');
    const situation = await orFailure(readSituation(sii, rutFromBody(body)));
    if (!(situation instanceof SiiFailure)) {
      failures = 0;
      return cacheSituation(services.db, subject.id, body, situation);
    }
    if (asksUsToStop(situation.kind) || situation.kind === 'timeout' || ++failures === FAILURES_ALLOWED)
      isOpen = situation;
    return situation;
  };
}

function reportFailure(source: string, { kind, hint, message }: SiiFailure): SourceReport {
  if (kind === 'captcha') return report(source, hint === 'enabled' ? 'skipped' : 'failed', CAPTCHA_ON);
  const worded = asksUsToStop(kind) || ['timeout', 'unreachable', 'unavailable'].includes(kind);
  return report(
    source,
    'failed',
    worded ? message : 'La consulta pública del SII no dio una respuesta que se pueda leer.',
  );
}

async function lookedUpToday({ services, subject }: SourceContext): Promise<CachedSituation | undefined> {
  const body = rutBody(subject.rut);
  const cached = (await cachedSituations(services.db, subject.workspaceId, [body])).get(body);
  return cached && santiagoDate(cached.fetchedAt) === today() ? cached : undefined;
}

async function lookUpSubject(context: SourceContext, lookUp: LookUp): Promise<SourceReport> {
  const { services, subject } = context;
  await context.onProgress({ label: 'Situación tributaria', done: 0, total: 1 });
  const found = (await lookedUpToday(context)) ?? (await lookUp(rutBody(subject.rut)));
  if (found instanceof SiiFailure) return reportFailure('sii-public', found);
  const { situation, fetchedAt } = found;
  if (!situation)
    return report('sii-public', 'empty', 'El SII no publica la situación tributaria de este RUT.', fetchedAt);

  const { name, startOfActivities, endOfActivities, activities, graveAlerts, closed } = situation;
  const isCompany = isCompanyRut(subject.rut);
  const profile = {
    name,
    riskSubjectType: isCompany ? 'company' : 'individual',
    // Its only word on size, "empresa de menor tamaño", spans three segments.
    segment: isCompany || startOfActivities ? null : 'person',
    activityType: activities[0]?.description ?? null,
    startOfActivities,
    endOfActivities,
  } as const;
  await services.db.transaction((tx) => fillProfile(tx, subject.id, profile, { onlyEmpty: true }));
  const notes = [
    ...(closed ? ['Tiene término de giro.'] : []),
    ...graveAlerts.map((text) => `Alerta grave: «${text}».`),
  ];
  return report('sii-public', 'ok', ['Se leyó su situación tributaria.', ...notes].join(' '), fetchedAt);
}

/** No report where every main supplier was looked up within the week. */
async function lookUpSuppliers(context: SourceContext, lookUp: LookUp): Promise<SourceReport[]> {
  const { services, subject } = context;
  const bodies = (await mainSuppliers(services.db, subject.id, MAIN_SUPPLIERS)).map((supplier) => supplier.rutBody);
  const cached = await cachedSituations(services.db, subject.workspaceId, bodies);
  const due = bodies.filter(
    (body) => now().getTime() - (cached.get(body)?.fetchedAt.getTime() ?? 0) > SUPPLIER_CACHE_MS,
  );
  const failures: SiiFailure[] = [];
  for (const [index, body] of due.entries()) {
    const label = `Proveedor ${formatRut(rutFromBody(body))}, ${index + 1} de ${due.length}`;
    await context.onProgress({ label, done: index + 1, total: due.length });
    const found = await lookUp(body);
    if (found instanceof SiiFailure) failures.push(found);
  }
  if (due.length === 0) return [];
  if (failures[0] && failures.length === bodies.length) return [reportFailure('sii-suppliers', failures[0])];
  const share = failures.length > 0 ? `${bodies.length - failures.length} de ` : '';
  const suppliers = formatCount(bodies.length, 'proveedor principal', 'proveedores principales');
  return [report('sii-suppliers', 'ok', `Se conoce la situación tributaria de ${share}${suppliers}.`)];
}

async function fillFromBulkList({ services: { db }, subject }: SourceContext): Promise<void> {
  const profile = subject.sample ? null : await registryProfile(db, subject.rut);
  if (profile) await db.transaction((tx) => fillProfile(tx, subject.id, profile, { onlyEmpty: true }));
}

/** Stage 2: the situación tributaria of the subject and its main suppliers, the bulk list, and the indicators. */
export const fetchPublicSources = (context: SourceContext): Promise<SourceReport[]> =>
  reporting(context, 'sii-public', async () => {
    const offline = await whyOffline(context);
    const reports = offline ? [report('sii-public', 'skipped', offline)] : [];
    if (!offline) {
      const lookUp = openLookUps(context);
      const own = await lookUpSubject(context, lookUp);
      const answered = own.outcome === 'ok' || own.outcome === 'empty';
      reports.push(own, ...(answered ? await lookUpSuppliers(context, lookUp) : []));
      const stalled = await refreshIndicators(context.services, context.subject.workspaceId, context.signal);
      if (stalled) reports.push(report('indicators', 'empty', stalled));
    }
    await fillFromBulkList(context);
    return reports;
  });

/** A first sync is what shows who the suppliers are. They are looked up only if the service answered earlier. */
export const lookUpNewSuppliers = (context: SourceContext): Promise<SourceReport[]> =>
  reporting(context, 'sii-suppliers', async () =>
    (await lookedUpToday(context)) ? lookUpSuppliers(context, openLookUps(context)) : [],
  );
