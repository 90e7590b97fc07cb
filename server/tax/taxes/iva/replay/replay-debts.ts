import { aboveCarriedTolerance } from '../../../engine/carried-credit.ts';
import type { Owed } from '../../../engine/debts/debts.ts';
import type { Replays, Step } from './replay.ts';

/** Each month's tax in the first replay, and what the second would make of it. */
export function replayDebts({ determined, contingent }: Replays): Owed[] {
  return determined.flatMap(({ month, figures }, index): Owed[] => {
    if (!figures) return [];
    const { period } = month;
    const first: Owed = { tax: 'iva', period, class: 'determined', pesos: figures.tax };
    const pesos = contingent[index]?.figures?.tax ?? figures.tax;
    return pesos === figures.tax
      ? [first]
      : [first, { tax: 'iva', period, class: 'contingent', pesos, instead: first }];
  });
}

/** The carried credit overstated where the replay ends or breaks, with the step that stopped it, if any. */
export const pendingOverstatements = (steps: readonly Step[]) =>
  steps.flatMap(({ month, figures }, index) => {
    const next = steps[index + 1];
    if (!figures || figures.declaredCarriedOut === null || next?.figures) return [];
    const difference = figures.declaredCarriedOut - figures.carriedOut;
    const amount = aboveCarriedTolerance(difference, month.period, month.parameters);
    return amount > 0 ? [{ month, amount, next }] : [];
  });
