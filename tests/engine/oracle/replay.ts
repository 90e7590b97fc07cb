import type { Facts } from './facts.ts';
import { above } from './model.ts';
import { aboveCarried, indexInto, overCarried } from './tables.ts';

/** One figure for each month. */
export interface Figures {
  D: number[];
  C: number[];
  gap: number[];
  excess: number[];
}

export interface Replayed {
  tax: number;
  out: number;
  spare: number;
}

function replayMonth(month: Facts, at: number, before: Replayed | null, figures: Figures): Replayed | null {
  const { state, period, code } = month;
  if (state === 'unknown' || (state === 'missing' && !(month.hasSales && month.hasPurchases))) return null;
  const allowed = before ? indexInto(period, before.out + before.spare) : code(504);
  if (state === 'missing') {
    const net = figures.D[at] - figures.C[at] - allowed;
    return { tax: above(net, 100), out: Math.max(0, -net), spare: 0 };
  }
  const carriedIn = overCarried(code(504), allowed, period) ? allowed : code(504);
  const net = code(538) + figures.gap[at] - (code(537) - code(504) + carriedIn - figures.excess[at]);
  const spare = aboveCarried(allowed - code(504), period);
  return { tax: above(net - code(89) - code(755), 100), out: Math.max(0, -net), spare };
}

export function replay(months: Facts[], figures: Figures): (Replayed | null)[] {
  const results: (Replayed | null)[] = [];
  for (const [at, month] of months.entries()) results.push(replayMonth(month, at, results[at - 1] ?? null, figures));
  return results;
}
