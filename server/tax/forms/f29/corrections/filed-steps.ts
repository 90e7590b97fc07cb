import type { EarlierStep, FiledStep } from '../../../../../lib/contracts/correction-plan.ts';
import type { PlannedReturn } from '../../../../../lib/contracts/corrections.ts';
import { type Facts, monthAt } from '../../../facts/facts.ts';
import { isReconciled } from '../../../facts/month.ts';

/**
 * The steps of earlier plans that a new return has settled. One that left the plan for another reason, such as an
 * explanation or a deleted register, is not done: it is only no longer asked for.
 */
export const filedSteps = (
  earlier: readonly EarlierStep[],
  pending: readonly PlannedReturn[],
  facts: Facts,
): FiledStep[] =>
  earlier.flatMap(({ period, kind, changes }) => {
    const month = monthAt(facts, period);
    if (!month?.declared || pending.some((step) => step.period === period)) return [];
    const { codes, filedOn } = month.declared;
    const isNew = kind === 'original' || changes.some(({ code, declared }) => (codes[code] ?? 0) !== declared);
    const isAsPlanned = changes.every(({ code, correct }) => (codes[code] ?? 0) === correct);
    return isNew && (isAsPlanned || isReconciled(month)) ? { period, kind, filedOn } : [];
  });
