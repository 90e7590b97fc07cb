import type { YearSummary } from '../../../lib/contracts/year.ts';
import type { YearClient } from '../../../lib/contracts/year-board.ts';
import { formatDate } from '../../../lib/domain/calendar-date.ts';
import { formatPesos } from '../../../lib/domain/pesos.ts';
import { santiagoDate } from '../../../lib/domain/santiago-time.ts';
import { YEAR_TICKS, type YearStep, type YearTick } from '../../../lib/domain/yearly-returns.ts';
import { describeBalance } from '../../../lib/views/year-board.ts';
import type { MonthSeen } from '../../infra/database/schema/closing.ts';
import type { Tick } from './ticks.ts';

function balanceOf({ filed, estimate }: YearSummary): number | null {
  if (filed) return filed.toPay === null ? null : filed.toPay - (filed.refund ?? 0);
  return estimate?.complete ? estimate.toPay - estimate.refund : null;
}

/** What a person attests with a tick: a sworn return's totals, or the balance and the base behind it. */
export function yearSeen(summary: YearSummary, tick: YearTick): MonthSeen {
  const totals = summary.sworn.find(({ form }) => form === tick)?.totals;
  const known = totals?.flatMap(({ title, pesos }) => (pesos === null ? [] : [[title, pesos]]));
  if (known) return { toPay: null, drafted: Object.fromEntries(known) };
  return { toPay: balanceOf(summary), drafted: summary.estimate?.complete ? { base: summary.estimate.base } : {} };
}

function changeSince(tick: YearTick, { seen, at }: Tick, summary: YearSummary): string | null {
  const now = yearSeen(summary, tick);
  const [moved, before] = Object.entries(seen.drafted ?? {}).find(([key, pesos]) => now.drafted?.[key] !== pesos) ?? [];
  const balances = `de ${describeBalance(seen.toPay)} a ${describeBalance(now.toPay)}`;
  switch (tick) {
    case 'reviewed':
    case 'told': {
      const after = tick === 'told' ? 'del aviso al cliente' : 'de la revisión';
      if (seen.toPay !== null && now.toPay !== seen.toPay) return `Después ${after}, pasó ${balances}.`;
      return moved && !summary.filed ? `La base cambió después ${after}: era ${formatPesos(before ?? 0)}.` : null;
    }
    case 'filed':
      return summary.unfiledOn && summary.unfiledOn > santiagoDate(at)
        ? `Se marcó como presentado, pero al ${formatDate(summary.unfiledOn)} el F22 no figuraba en el SII.`
        : null;
    case 'paid':
      if (summary.billed) return 'Se marcó como pagado, pero el SII muestra un saldo.';
      return summary.filed && seen.toPay !== null && (now.toPay ?? 0) > seen.toPay
        ? `Después del pago, pasó ${balances}.`
        : null;
    default:
      return moved
        ? `Cambió un total de la ${tick} después de presentarla. ${moved}: era ${formatPesos(before ?? 0)}.`
        : null;
  }
}

function preparation({ regime, estimate }: YearSummary): YearStep {
  if (estimate) return estimate.complete ? 'ready' : 'estimate-incomplete';
  return regime ? 'no-estimate' : 'regime-unknown';
}

/** Evidence moves a year wherever it can, and ticks move it the rest of the way for as long as they hold. */
export function yearProgress(
  summary: YearSummary,
  made: Partial<Record<string, Tick>>,
  ended: boolean,
): Pick<YearClient, 'step' | 'balance' | 'ticks' | 'tickable'> {
  const ticks = YEAR_TICKS.flatMap((tick) => {
    const own = made[tick];
    return own ? { tick, by: own.by, at: own.at, changed: changeSince(tick, own, summary) } : [];
  });
  const holds = (wanted: YearTick) => ticks.some(({ tick, changed }) => tick === wanted && !changed);
  const filed = summary.filed !== null || holds('filed');
  // Until the return itself is in hand, one ticked as filed keeps the amount that was seen.
  const balance = !summary.filed && holds('filed') ? (made.filed?.seen.toPay ?? null) : balanceOf(summary);
  const paysNothing = balance !== null && balance <= 0;
  const prepared = preparation(summary);
  const reached: [YearStep, boolean][] = [
    ['paid', filed && !summary.billed && (holds('paid') || paysNothing)],
    ['filed', filed],
    ['told', holds('reviewed') && holds('told')],
    ['reviewed', holds('reviewed')],
  ];
  const open: Partial<Record<YearTick, boolean>> = {
    ...Object.fromEntries(summary.sworn.map(({ form }) => [form, ended])),
    reviewed: prepared === 'ready' || prepared === 'no-estimate' || summary.filed !== null,
    told: holds('reviewed') || filed,
    filed: ended && !filed,
    paid: filed && !paysNothing && !summary.billed,
  };
  return {
    step: reached.find(([, is]) => is)?.[0] ?? prepared,
    balance,
    ticks,
    tickable: YEAR_TICKS.filter((tick) => open[tick] && !holds(tick)),
  };
}
