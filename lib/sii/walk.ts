import { formatPeriodRuns, type Period } from '../domain/period.ts';
import type { Slot } from '../domain/sii-slots.ts';
import { asksUsToStop, FAILURE_MESSAGES, type FailureKind, orFailure, SiiFailure } from './failure.ts';
import { SLOTS, slotLabel, type Wanted } from './slots.ts';

export interface PlannedMonth {
  period: Period;
  open: boolean;
  wanted: Wanted[];
}

export interface Miss {
  period: Period;
  slot: Slot;
  kind: FailureKind;
}

export interface Walker<Result> {
  read(month: PlannedMonth, wanted: Wanted): Promise<Result>;
  /** Stores a month, and gives what it had to refuse of it. */
  keep(month: PlannedMonth, results: Result[]): Promise<Miss[]>;
  onProgress(progress: { label: string; done: number; total: number }): void | Promise<void>;
}

export interface Walk {
  /** Everything wanted and not obtained, whether or not it was tried. */
  misses: Miss[];
  /** What cut the walk short. */
  stoppedBy: FailureKind | null;
}

/** A service that fails this often in a row is left alone. */
const STRIKES_ALLOWED = 6;

function strikesFor(kind: FailureKind): number {
  if (asksUsToStop(kind) || kind === 'signed-out') return STRIKES_ALLOWED;
  if (kind === 'timeout' || kind === 'deferred' || kind === 'not-authorised') return STRIKES_ALLOWED / 2;
  // These are about one month, and show that the service answers.
  return kind === 'out-of-range' || kind === 'unsettled-return' || kind === 'count-mismatch' ? 0 : 1;
}

/** Another host may turn away a session that is alive, or have a captcha of its own: then only it is left alone. */
const endsTheWalk = (slot: Slot, kind: FailureKind): boolean =>
  kind === 'throttled' ||
  kind === 'waiting-room' ||
  (SLOTS[slot].vital && (kind === 'captcha' || kind === 'signed-out'));

/** Reads and keeps the months in order. One that fails spoils no other, and each service fails apart. */
export async function walkMonths<Result>(months: readonly PlannedMonth[], walker: Walker<Result>): Promise<Walk> {
  const walk: Walk = { misses: [], stoppedBy: null };
  const services = new Map<string, { strikes: number; last: FailureKind | null }>();
  const total = months.filter(({ open }) => !open).length;
  let done = 0;

  for (const month of months) {
    const { period } = month;
    const position = month.open ? 'mes en curso' : `${++done} de ${total}`;
    const results: Result[] = [];
    for (const wanted of month.wanted) {
      const { slot } = wanted;
      const service = services.get(SLOTS[slot].service) ?? { strikes: 0, last: null };
      services.set(SLOTS[slot].service, service);
      const givenUp = walk.stoppedBy ?? (service.strikes >= STRIKES_ALLOWED ? service.last : null);
      if (givenUp) {
        walk.misses.push({ period, slot, kind: givenUp });
        continue;
      }
      await walker.onProgress({ label: `${slotLabel(slot)} ${period}, ${position}`, done, total });
      const result = await orFailure(walker.read(month, wanted));
      if (result instanceof SiiFailure) {
        const { kind } = result;
        walk.misses.push({ period, slot, kind });
        if (endsTheWalk(slot, kind)) walk.stoppedBy = kind;
        Object.assign(service, { strikes: service.strikes + strikesFor(kind), last: kind });
      } else {
        results.push(result);
        service.strikes = 0;
      }
    }
    if (results.length > 0) walk.misses.push(...(await walker.keep(month, results)));
  }
  return walk;
}

/** What is missing, why, and what to do. */
export function describeMisses(misses: readonly Miss[]): string {
  const gaps = [...new Set(misses.map(({ slot }) => slot))].map((slot) => {
    const periods = misses.filter((miss) => miss.slot === slot).map(({ period }) => period);
    return `${SLOTS[slot].noun}${slot === 'notices' ? '' : ` de ${formatPeriodRuns(periods)}`}`;
  });
  const causes = [...new Set(misses.map(({ kind }) => FAILURE_MESSAGES[kind]))];
  return `${causes.join(' ')} Quedó sin leer: ${gaps.join('; ')}.`;
}
