import { z } from 'zod';
import { TABLE_LABELS } from '../../../../lib/domain/assessment-labels.ts';
import { periodOf } from '../../../../lib/domain/calendar-date.ts';
import { addMonths, formatPeriod, periodRange, periodYear } from '../../../../lib/domain/period.ts';
import { now, today } from '../../../infra/clock.ts';
import { outboundFetch } from '../../../infra/outbound.ts';
import type { Services } from '../../../infra/services.ts';
import { entryAt, tableStates } from '../../../tax/engine/index.ts';
import { type Indicator, valuesAfter } from './indicator-values.ts';
import { addPublishedValues, loadParameters } from './store.ts';

const TIMEOUT_MS = 10_000;
const RETRY_MS = 6 * 3_600_000;

/** The UTM comes first: the IPC follows from it, and the service has given no IPC since December 2025. */
const INDICATORS: Indicator[] = ['utm', 'ipc', 'uf'];

/** The latest month that may be published, counted from the current one. */
const LATEST: Record<Indicator, number> = { utm: 1, ipc: -1, uf: 0 };

const yearReply = z.object({
  serie: z.array(z.object({ fecha: z.iso.datetime({ offset: true }), valor: z.number() })),
});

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
  // Year by year, so that one which the service does not have yet loses nothing of the one before.
  for (const year of new Set(lacking.map(periodYear))) {
    const series = await fetchYear(services, table, year, signal);
    await addPublishedValues(services.db, workspaceId, valuesAfter(table, await lastOf(), series));
  }
}

/**
 * Extends the UTM, IPC and UF tables with what has been published since their last values, and says which have
 * stopped advancing all the same. It never fails a run.
 */
export async function refreshIndicators(
  services: Services,
  workspaceId: string,
  signal: AbortSignal,
): Promise<string | null> {
  if (now().getTime() - (lastTriedAt.get(workspaceId) ?? 0) >= RETRY_MS) {
    lastTriedAt.set(workspaceId, now().getTime());
    for (const table of INDICATORS)
      await extendTable(services, workspaceId, table, signal).catch(() => {
        signal.throwIfAborted();
        services.log.warn({ table }, 'the indicator service gave no usable answer');
      });
  }
  const stalled = tableStates(await loadParameters(services.db, workspaceId), today())
    .filter(({ table, stalled }) => stalled && table in LATEST)
    .map(({ table, lastKey }) => `${TABLE_LABELS[table]} después de ${formatPeriod(lastKey)}`);
  return stalled.length > 0
    ? `El servicio de indicadores no ha entregado ${stalled.join(', ni ')}. Un administrador puede agregar los valores en Parámetros.`
    : null;
}
