import { z } from 'zod';
import { periodOf } from '../../../lib/domain/calendar-date.ts';
import { addMonths, periodRange, periodYear } from '../../../lib/domain/period.ts';
import { now, today } from '../../infra/clock.ts';
import { outboundFetch } from '../../infra/outbound.ts';
import type { Services } from '../../infra/services.ts';
import { entryAt } from '../../tax/engine/index.ts';
import { type Indicator, type IndicatorPoint, valuesAfter } from './indicator-values.ts';
import { addPublishedValues, loadParameters } from './store.ts';

const TIMEOUT_MS = 10_000;
const RETRY_MS = 6 * 3_600_000;

/** The latest month that may be published, counted from the current one. */
const LATEST: Record<Indicator, number> = { utm: 0, ipc: -1, uf: 0 };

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

/** Extends the UTM, IPC and UF tables with what has been published since their last values. It never fails a run. */
export async function refreshIndicators(services: Services, workspaceId: string, signal: AbortSignal): Promise<void> {
  if (now().getTime() - (lastTriedAt.get(workspaceId) ?? 0) < RETRY_MS) return;
  lastTriedAt.set(workspaceId, now().getTime());
  const current = periodOf(today());
  try {
    const parameters = await loadParameters(services.db, workspaceId);
    for (const table of ['utm', 'ipc', 'uf'] as const) {
      const last = entryAt(parameters, table, current);
      const lacking = periodRange(addMonths(last[0], 1), addMonths(current, LATEST[table]));
      const series: IndicatorPoint[] = [];
      for (const year of new Set(lacking.map(periodYear)))
        series.push(...(await fetchYear(services, table, year, signal)));
      await addPublishedValues(services.db, workspaceId, valuesAfter(table, last, series));
    }
  } catch {
    signal.throwIfAborted();
    services.log.warn('the indicator service gave no usable answer');
  }
}
