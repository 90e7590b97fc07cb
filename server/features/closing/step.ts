import type { ClosingClient } from '../../../lib/contracts/closing.ts';
import { type CalendarDate, formatDate } from '../../../lib/domain/calendar-date.ts';
import { type ClosingStep, TICKED_STEPS, type TickedStep } from '../../../lib/domain/closing-steps.ts';
import { formatPeriod, type Period } from '../../../lib/domain/period.ts';
import { formatCount, formatPesos } from '../../../lib/domain/pesos.ts';
import { santiagoDate } from '../../../lib/domain/santiago-time.ts';
import type { MonthSeen } from '../../infra/database/schema/closing.ts';
import { describeDifference, type Figures, figuresOf, type MonthAmounts, toPayOf } from './figures.ts';
import type { Tick } from './ticks.ts';

/** All that is known of one client's month. */
export interface ClientMonth extends MonthAmounts {
  period: Period;
  required: boolean;
  hasSales: boolean;
  hasPurchases: boolean;
  /** The last day on which a source said that no return was filed. */
  unfiledOn: CalendarDate | null;
  /** In words, where the filed return postpones its IVA. */
  postponed: string | null;
}

type Progress = Figures & Pick<ClosingClient, 'step' | 'note' | 'sentBack' | 'ticks' | 'pastTicks' | 'tickable'>;
type Codes = Record<string, number> | null | undefined;

const sameCodes = (a: Codes, b: Codes): boolean =>
  Object.keys({ ...a, ...b }).every((code) => (a?.[code] ?? 0) === (b?.[code] ?? 0));

export function seenOf(month: ClientMonth, step: TickedStep): MonthSeen {
  const { draft } = month;
  const toPay = toPayOf(month);
  if (step === 'reviewed') return { toPay, registers: draft?.registers, drafted: draft?.codes };
  return step === 'filed' && draft?.complete ? { toPay, carried: draft.carriedForward } : { toPay };
}

/** How far the records alone take a month that is not filed. */
function preparation(month: ClientMonth): [ClosingStep, note: string | null] {
  const { period, required, hasSales, hasPurchases, draft } = month;
  if (!required && !toPayOf(month)) return ['not-required', null];
  if (draft?.complete) return ['ready', null];
  const absent = [!hasSales && 'ventas', !hasPurchases && 'compras'].filter(Boolean);
  if (absent.length > 0) return ['registers-missing', `Falta el registro de ${absent.join(' y el de ')}.`];
  const partial = draft?.missing.find((record) => record.period === period && /^(sales|purchases)/.test(record.input));
  if (partial) return ['registers-missing', partial.message];
  const earlier = draft?.missing[0];
  const toType =
    draft && `Falta completar ${formatCount(draft.unknown.length, 'código')}: ${draft.unknown.join(', ')}.`;
  return ['draft-incomplete', earlier?.message ?? toType ?? `Aún no tiene un borrador de ${formatPeriod(period)}.`];
}

function amountChange(before: number | null, now: number | null): string {
  if (before === null || now === null) return '';
  return before === now ? ', aunque paga lo mismo' : `: paga ${formatPesos(now)}, no ${formatPesos(before)}`;
}

const deniedAs =
  (done: string) =>
  ({ at }: Tick, { hasReturn, unfiledOn }: ClientMonth) =>
    !hasReturn &&
    unfiledOn &&
    unfiledOn > santiagoDate(at) &&
    `Se marcó como ${done}, pero al ${formatDate(unfiledOn)} el F29 no figuraba en el SII.`;

/** Why each tick would no longer hold; falsy while it does. */
const LAPSES: Record<TickedStep, (tick: Tick, month: ClientMonth) => string | false | null | undefined> = {
  reviewed({ seen }, month) {
    const { draft } = month;
    // An accepted difference holds for as long as it is the same one, which `figuresOf` judges.
    if (seen.accepted) return false;
    const change = amountChange(seen.toPay, draft?.complete ? draft.toPay : null);
    if (draft?.registers !== seen.registers) return `Los registros cambiaron después de la revisión${change}.`;
    return (
      (!sameCodes(draft?.codes, seen.drafted) || !draft?.complete) &&
      `El borrador cambió después de la revisión${change}.`
    );
  },
  told: ({ seen }, month) =>
    toPayOf(month) !== seen.toPay && `Al cliente se le avisó otro monto${amountChange(seen.toPay, toPayOf(month))}.`,
  filed: deniedAs('presentado'),
  // A rejected payment means that nothing was filed.
  paid: deniedAs('pagado'),
};

function describePayment({ toPay, declared, paid, stillToPay }: Figures, tick: Tick | undefined): string | false {
  if (!tick) return declared === 0 && stillToPay === 0 && 'Sin impuesto que pagar.';
  if (paid === null) return toPay !== null && 'Se marcó como pagado sin conocer el monto: confirma cuánto se pagó.';
  const excess = stillToPay === 0 && declared !== null ? paid - declared : 0;
  if (excess > 0) return `Se pagaron ${formatPesos(paid)}: ${formatPesos(excess)} más que lo declarado.`;
  return `Se pagaron ${formatPesos(paid)}${stillToPay ? `, y faltan ${formatPesos(stillToPay)}` : ''}.`;
}

const shown = (step: TickedStep, { by, at, seen }: Omit<Tick, 'replaced'>) => ({
  step,
  by,
  at,
  amount: seen.toPay,
  reason: seen.accepted?.reason ?? null,
});

/** Evidence moves a month wherever it can, and ticks move it the rest of the way. Once filed, it stays filed. */
export function progressOf(month: ClientMonth): Progress {
  const { draft, hasReturn } = month;
  const lapses = new Map<TickedStep, string>();
  const held: ClientMonth['ticks'] = {};
  for (const step of TICKED_STEPS) {
    const tick = month.ticks[step];
    const lapse = tick && LAPSES[step](tick, month);
    if (lapse) lapses.set(step, lapse);
    else held[step] = tick;
  }
  const filed = hasReturn || held.filed !== undefined;
  const figures = figuresOf({ ...month, ticks: held });
  const { toPay, declared, paid, stillToPay, difference } = figures;
  if (held.reviewed?.seen.accepted && !difference?.accepted) held.reviewed = undefined;
  const open = difference && !difference.accepted ? difference : null;
  const owing = open !== null && (open.short > 0 || open.carriedInExcess > 0);
  const settled = stillToPay === 0 || (held.paid !== undefined && paid === null && toPay === null);
  const [prepared, lacking] = preparation(month);

  const reached: [ClosingStep, unknown][] = [
    ['paid', filed && settled && !owing],
    ['filed', filed],
    ['told', held.reviewed && held.told],
    ['reviewed', held.reviewed],
  ];
  const step = reached.find(([, is]) => is)?.[0] ?? prepared;

  const tickable: Record<TickedStep, unknown> = {
    reviewed: open || (draft?.complete && !held.reviewed),
    told: !held.told && (held.reviewed || (filed && toPay !== null)),
    // By hand, a correction is ticked as its return was.
    filed: !filed || (!hasReturn && (open || (declared === null && toPay !== null))),
    paid: filed && (held.paid ? toPay !== null && stillToPay !== 0 : stillToPay !== 0),
  };
  const warnings = filed
    ? [open && describeDifference(open, month), step !== 'paid' && toPay !== null && lapses.get('told')]
    : [[...lapses.values()][0], held.paid && 'Figura un pago, pero no su F29.'];
  const notes = [
    filed ? draft?.filed?.doubt : step === prepared && lacking,
    describePayment(figures, held.paid),
    month.postponed,
    difference?.accepted && describeDifference(difference, month),
  ];
  return {
    ...figures,
    step,
    note: notes.filter(Boolean).join(' ') || null,
    sentBack: warnings.filter(Boolean).join(' ') || null,
    ticks: TICKED_STEPS.flatMap((step) => (held[step] ? shown(step, held[step]) : [])),
    pastTicks: TICKED_STEPS.flatMap((step) => {
      const tick = month.ticks[step];
      return [...(tick?.replaced ?? []), ...(tick && !held[step] ? [tick] : [])].map((past) => shown(step, past));
    }),
    tickable: TICKED_STEPS.filter((step) => tickable[step]),
  };
}
