import { z } from 'zod';
import type { ParameterValue } from '../../../../lib/contracts/parameters.ts';
import { DERIVED } from '../../../../lib/contracts/routes/route.ts';
import { TABLE_LABELS } from '../../../../lib/domain/assessment-labels.ts';
import { addDays, type CalendarDate, lastDayOf, periodOf } from '../../../../lib/domain/calendar-date.ts';
import { addMonths, formatPeriod, type Period, periodRange, periodYear } from '../../../../lib/domain/period.ts';
import { formatCount } from '../../../../lib/domain/pesos.ts';
import { now, today } from '../../../infra/clock.ts';
import { workspaces } from '../../../infra/database/schema/identity.ts';
import { outboundFetch } from '../../../infra/outbound.ts';
import type { Job } from '../../../infra/queue.ts';
import type { Services } from '../../../infra/services.ts';
import { entryAt, tableStates } from '../../../tax/index.ts';
import { readWorkspace } from '../../accounts/index.ts';
import { addPublishedValues, loadParameters } from './store.ts';

type Indicator = 'utm' | 'ipc' | 'uf';

const SOURCE = 'mindicador.cl';
const TIMEOUT_MS = 10_000;
const RETRY_MS = 5 * 3_600_000;

/** The UTM comes first: the IPC follows from it, and the service has given no IPC since December 2025. */
const INDICATORS: Indicator[] = ['utm', 'ipc', 'uf'];

/** The latest month that may be published, counted from the current one. */
const LATEST: Record<Indicator, number> = { utm: 1, ipc: -1, uf: 0 };

const yearReply = z.object({
  serie: z.array(z.object({ fecha: z.iso.datetime({ offset: true }), valor: z.number() })),
});

type IndicatorPoint = z.infer<typeof yearReply>['serie'][number];

/**
 * Each day is written as its midnight in some zone, in UTC: 03:00 or 04:00 for Santiago's. The nearest UTC midnight
 * is that day whatever the zone, where reading it on Santiago's clock would put a 00:00Z first of the month in the
 * month before.
 */
function dayOf({ fecha }: IndicatorPoint): CalendarDate {
  const day = fecha.slice(0, 10);
  return /T(1[3-9]|2\d):.*Z$/.test(fecha) ? addDays(day, 1) : day;
}

/** The values that follow a table's last one, with no gap. */
export function valuesAfter(
  table: Indicator,
  [lastKey, lastValue]: readonly [Period, number],
  series: readonly IndicatorPoint[],
): ParameterValue[] {
  const monthly = series.filter((point) => table !== 'uf' || dayOf(point) === lastDayOf(periodOf(dayOf(point))));
  const byMonth = new Map(monthly.map((point) => [periodOf(dayOf(point)), point.valor]));
  const values: ParameterValue[] = [];
  for (let key = addMonths(lastKey, 1); byMonth.has(key); key = addMonths(key, 1)) {
    const published = byMonth.get(key) ?? 0;
    if (table !== 'ipc') values.push({ table, key, value: published, source: SOURCE });
    else {
      // The service gives the month's change in percent, and the table holds the index.
      const index = (values.at(-1)?.value ?? lastValue) * (1 + published / 100);
      values.push({
        table,
        key,
        value: Number(index.toFixed(4)),
        source: `${SOURCE}, encadenando la variación mensual`,
      });
    }
  }
  return values;
}

/** By workspace: a portfolio's runs ask once between them. */
const lastTriedAt = new Map<string, number>();

async function fetchYear({ settings }: Services, table: Indicator, year: number, signal: AbortSignal) {
  const response = await outboundFetch(settings.sources)(`https://mindicador.cl/api/${table}/${year}`, {
    signal: AbortSignal.any([signal, AbortSignal.timeout(TIMEOUT_MS)]),
  });
  return yearReply.parse(await response.json()).serie;
}

async function extendTable(services: Services, workspaceId: string, table: Indicator, signal: AbortSignal) {
  const latest = addMonths(periodOf(today()), LATEST[table]);
  const lastOf = async () => entryAt(await loadParameters(services.db, workspaceId), table, latest);
  const lacking = periodRange(addMonths((await lastOf())[0], 1), latest);
  let added = 0;
  // Year by year, so that one which the service does not have yet loses nothing of the one before.
  for (const year of new Set(lacking.map(periodYear))) {
    const series = await fetchYear(services, table, year, signal);
    added += await addPublishedValues(services.db, workspaceId, valuesAfter(table, await lastOf(), series));
  }
  if (added > 0)
    services.events.toWorkspace(workspaceId, 'workspaceChanged', { topics: ['parameters', ...DERIVED], removed: [] });
  return added;
}

/** Extends the UTM, IPC and UF tables with what has been published since their last values, and says what came of it. */
export async function fetchIndicators(services: Services, workspaceId: string, signal: AbortSignal): Promise<string> {
  lastTriedAt.set(workspaceId, now().getTime());
  let [added, failed] = [0, false];
  for (const table of INDICATORS)
    try {
      added += await extendTable(services, workspaceId, table, signal);
    } catch {
      signal.throwIfAborted();
      failed = true;
      services.log.warn({ table }, 'the indicator service gave no usable answer');
    }
  if (added > 0) return `${formatCount(added, 'valor nuevo', 'valores nuevos')}.`;
  return failed
    ? 'El servicio de indicadores no respondió. Puedes escribir el valor.'
    : 'El servicio de indicadores aún no tiene valores nuevos.';
}

/** A draft needs its UTM whether or not anybody starts a run. */
export const indicatorsJob: Job = {
  name: 'indicators',
  everyMinutes: 6 * 60,
  async run(_, { services, signal }) {
    for (const { id } of await services.db.select({ id: workspaces.id }).from(workspaces))
      await refreshIndicators(services, id, signal);
  },
};

/** Where they are turned on, fetches them, and says which tables have stopped advancing all the same. It never fails a run. */
export async function refreshIndicators(
  services: Services,
  workspaceId: string,
  signal: AbortSignal,
): Promise<string | null> {
  if (!(await readWorkspace(services.db, services.settings, workspaceId)).publicIndicators) return null;
  if (Math.abs(now().getTime() - (lastTriedAt.get(workspaceId) ?? 0)) >= RETRY_MS)
    await fetchIndicators(services, workspaceId, signal);
  const stalled = tableStates(await loadParameters(services.db, workspaceId), today())
    .filter(({ table, stalled }) => stalled && table in LATEST)
    .map(({ table, lastKey }) => `${TABLE_LABELS[table]} después de ${formatPeriod(lastKey)}`);
  return stalled.length > 0
    ? `El servicio de indicadores no ha entregado ${stalled.join(', ni ')}. Un administrador puede agregar los valores en Parámetros.`
    : null;
}
