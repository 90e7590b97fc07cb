import type { ClosingClient } from '../../../lib/contracts/closing.ts';
import type { DraftSummary } from '../../../lib/contracts/draft.ts';
import { type CalendarDate, formatDate } from '../../../lib/domain/calendar-date.ts';
import type { TickedStep } from '../../../lib/domain/closing-steps.ts';
import { formatPesos } from '../../../lib/domain/pesos.ts';
import type { Tick } from './ticks.ts';

export interface MonthAmounts {
  today: CalendarDate;
  /** Until then a return is corrected with no surcharge. */
  dueOn: CalendarDate;
  hasReturn: boolean;
  draft: DraftSummary | undefined;
  ticks: Partial<Record<TickedStep, Tick>>;
}

export type Figures = Pick<ClosingClient, 'toPay' | 'owed' | 'declared' | 'paid' | 'stillToPay' | 'difference'>;

type Difference = NonNullable<Figures['difference']>;

export const toPayOf = ({ draft }: MonthAmounts): number | null =>
  draft?.filed?.toPay ?? (draft?.complete ? draft.toPay : null);

/** A return in hand is compared line by line; one ticked by hand, by the totals that were seen. */
function gapOf({ draft, ticks, hasReturn }: MonthAmounts, declared: number | null): [short: number, carried: number] {
  if (draft?.filed) return draft.filed.doubt ? [0, 0] : [draft.filed.unpaid, draft.filed.carriedInExcess];
  if (hasReturn || declared === null || !draft?.complete) return [0, 0];
  return [draft.toPay - declared, (ticks.filed?.seen.carried ?? draft.carriedForward) - draft.carriedForward];
}

/** What the month owes, what was declared and what was paid. `month.ticks` has only those that hold. */
export function figuresOf(month: MonthAmounts): Figures {
  const { draft, ticks, hasReturn } = month;
  const toPay = toPayOf(month);
  const paid = ticks.paid ? ticks.paid.seen.toPay : 0;
  // Nobody pays a larger amount without declaring it.
  const ticked = ticks.filed?.seen.toPay ?? null;
  const byHand = ticks.filed && (ticked === null ? paid || null : Math.max(ticked, Math.min(paid ?? 0, toPay ?? 0)));
  const declared = (hasReturn ? draft?.filed?.toPay : byHand) ?? null;

  const [short, carriedInExcess] = gapOf(month, declared);
  const review = ticks.reviewed;
  const earlier = review?.seen.accepted;
  const accepted =
    review && earlier?.short === short && earlier.carriedInExcess === carriedInExcess
      ? { by: review.by, reason: earlier.reason }
      : null;
  // What was declared is owed, whatever the records say.
  const owed = declared === null ? toPay : declared + (accepted ? 0 : Math.max(0, short));
  return {
    toPay,
    owed,
    declared,
    paid,
    stillToPay: owed === null || paid === null ? null : Math.max(0, owed - paid),
    difference: short !== 0 || carriedInExcess !== 0 ? { short, carriedInExcess, accepted } : null,
  };
}

export function describeDifference({ short, carriedInExcess, accepted }: Difference, { dueOn, today }: MonthAmounts) {
  const gaps = [
    short !== 0 && `declara ${formatPesos(Math.abs(short))} de ${short > 0 ? 'menos' : 'más'}`,
    carriedInExcess !== 0 &&
      `deja ${formatPesos(Math.abs(carriedInExcess))} de remanente de ${carriedInExcess > 0 ? 'más' : 'menos'}`,
  ];
  const found = `Según sus registros, el F29 presentado ${gaps.filter(Boolean).join(' y ')}.`;
  if (accepted) return `${found} ${accepted.by} aceptó la diferencia: «${accepted.reason}».`;
  if (short <= 0) return carriedInExcess > 0 ? `${found} Rectificar solo el remanente no tiene multa.` : found;
  return today <= dueOn
    ? `${found} Rectificarlo no tiene recargos hasta el ${formatDate(dueOn)}.`
    : `${found} Rectificarlo sin recargos era posible hasta el ${formatDate(dueOn)}.`;
}
