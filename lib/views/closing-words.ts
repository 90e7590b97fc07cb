import type { ClosingClient } from '../contracts/closing.ts';
import { formatDate } from '../domain/calendar-date.ts';
import { STEP_LABELS } from '../domain/closing-steps.ts';

/** The filed return leaves tax unpaid or carries too much credit, and nobody has accepted that. */
export const mustBeCorrected = ({ difference }: ClosingClient): boolean =>
  difference !== null && !difference.accepted && (difference.short > 0 || difference.carriedInExcess > 0);

export function stepLabel(client: ClosingClient): string {
  const { step, difference, declared } = client;
  const label = step === 'paid' && declared === 0 ? 'Presentado, sin pago' : STEP_LABELS[step];
  return difference ? `${label}, con diferencia` : label;
}

export const describeLateness = ({ late, dueOn, step }: ClosingClient): string | false =>
  late && `Venció el ${formatDate(dueOn)}, sin ${step === 'filed' ? 'pago confirmado' : 'F29 a la vista'}.`;
