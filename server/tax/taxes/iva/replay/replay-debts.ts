import { type CalendarDate, periodOf } from '../../../../../lib/domain/calendar-date.ts';
import { aboveCarriedTolerance } from '../../../engine/carried-credit.ts';
import type { Owed } from '../../../engine/debts/debts.ts';
import { chargesOf } from '../../../engine/debts/surcharges.ts';
import { utmOf } from '../../../engine/parameters/parameters.ts';
import type { Replays, Step } from './replay.ts';

/** Each month's tax in the first replay, and what the second would make of it. */
export function replayDebts({ determined, contingent }: Replays, others: readonly Owed[], asOf: CalendarDate): Owed[] {
  return determined.flatMap(({ month, figures }, index): Owed[] => {
    if (!figures) return [];
    const { period } = month;
    const first: Owed = { tax: 'iva', period, class: 'determined', pesos: figures.tax };
    const owesOther = others.some(
      (owed) => owed.period === period && owed.class === 'determined' && !owed.dueOn && owed.pesos > 0,
    );
    // Código Tributario art. 97 N°2.
    if (month.f29 === 'missing' && figures.tax === 0 && !owesOther)
      first.penalty = chargesOf(0, 0, 0, utmOf(periodOf(asOf), month.parameters));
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
