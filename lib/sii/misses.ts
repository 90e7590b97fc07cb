import { formatPeriodRuns } from '../domain/period.ts';
import { FAILURE_MESSAGES } from './failure.ts';
import { SLOTS } from './slots.ts';
import type { Miss } from './walk.ts';

/** What is missing, why, and what to do. */
export function describeMisses(misses: readonly Miss[]): string {
  const gaps = [...new Set(misses.map(({ slot }) => slot))].map((slot) => {
    const periods = misses.filter((miss) => miss.slot === slot).map(({ period }) => period);
    return `${SLOTS[slot].noun}${slot === 'notices' ? '' : ` de ${formatPeriodRuns(periods)}`}`;
  });
  const causes = [...new Set(misses.map(({ kind }) => FAILURE_MESSAGES[kind]))];
  return `${causes.join(' ')} Quedó sin leer: ${gaps.join('; ')}.`;
}
