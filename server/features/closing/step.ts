import type { ClosingClient } from '../../../lib/contracts/closing.ts';
import type { DraftSummary } from '../../../lib/contracts/draft.ts';
import { type CalendarDate, formatDate } from '../../../lib/domain/calendar-date.ts';
import { type ClosingStep, TICKED_STEPS, type TickedStep } from '../../../lib/domain/closing-steps.ts';
import { formatPeriod, type Period } from '../../../lib/domain/period.ts';
import { formatCount, formatPesos } from '../../../lib/domain/pesos.ts';
import { santiagoDate } from '../../../lib/domain/santiago-time.ts';
import type { MonthSeen } from '../../infra/database/schema/closing.ts';

export interface Tick {
  by: string;
  at: string;
  seen: MonthSeen;
}

/** All that is known of one client's month. */
export interface ClientMonth {
  period: Period;
  hasSales: boolean;
  hasPurchases: boolean;
  hasReturn: boolean;
  /** The last day on which a source said that no return was filed. */
  unfiledOn: CalendarDate | null;
  draft: DraftSummary | undefined;
  /** In words, where the filed return postpones its IVA. */
  postponed: string | null;
  ticks: Partial<Record<TickedStep, Tick>>;
}

type Progress = Pick<ClosingClient, 'step' | 'toPay' | 'note' | 'sentBack' | 'ticks' | 'tickable'>;
type Codes = Record<string, number> | null | undefined;

const sameCodes = (a: Codes, b: Codes): boolean =>
  Object.keys({ ...a, ...b }).every((code) => (a?.[code] ?? 0) === (b?.[code] ?? 0));

const amountOf = ({ draft }: ClientMonth): number | null =>
  draft?.filed?.toPay ?? (draft?.complete ? draft.toPay : null);

export function seenOf(month: ClientMonth, step: TickedStep): MonthSeen {
  const { draft } = month;
  const review = draft && { registers: draft.registers, drafted: draft.codes, filed: draft.filed?.codes };
  return { toPay: amountOf(month), ...(step === 'reviewed' && review) };
}

/** How far the records alone take a month that is not filed. */
function preparation({ period, hasSales, hasPurchases, draft }: ClientMonth): [ClosingStep, note: string | null] {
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

/** Why each tick would no longer hold; falsy while it does. */
const LAPSES: Record<TickedStep, (tick: Tick, month: ClientMonth) => string | false | null | undefined> = {
  reviewed({ seen }, month) {
    const { draft } = month;
    const change = amountChange(seen.toPay, amountOf(month));
    if (draft?.registers !== seen.registers) return `Los registros cambiaron después de la revisión${change}.`;
    if (!sameCodes(draft?.codes, seen.drafted) || !(draft?.complete || draft?.filed))
      return `El borrador cambió después de la revisión${change}.`;
    const differs = draft.filed?.matches === false && !sameCodes(draft.filed.codes, seen.filed);
    return differs && `El F29 presentado difiere del borrador revisado${change}.`;
  },
  told: ({ seen }, month) =>
    amountOf(month) !== seen.toPay &&
    !month.hasReturn &&
    `Al cliente se le avisó otro monto${amountChange(seen.toPay, amountOf(month))}.`,
  filed: ({ at }, { hasReturn, unfiledOn }) =>
    !hasReturn &&
    unfiledOn &&
    unfiledOn > santiagoDate(at) &&
    `Se marcó como presentado, pero al ${formatDate(unfiledOn)} el F29 no figuraba en el SII.`,
  paid({ seen }, { draft }) {
    const now = draft?.filed?.toPay ?? 0;
    return seen.toPay !== null && now > seen.toPay && `El F29 cambió después del pago${amountChange(seen.toPay, now)}.`;
  },
};

/** Evidence moves a month wherever it can, and ticks move it the rest of the way for as long as they hold. */
export function progressOf(month: ClientMonth): Progress {
  const { draft, postponed, hasReturn } = month;
  const judged = TICKED_STEPS.flatMap((step) => {
    const tick = month.ticks[step];
    return tick ? [{ step, by: tick.by, at: tick.at, lapse: LAPSES[step](tick, month) || null }] : [];
  });
  const holds = (step: TickedStep) => judged.some((tick) => tick.step === step && !tick.lapse);
  // A lapsed review holds a month back only while there is something to review again.
  const unreviewed = 'reviewed' in month.ticks && !holds('reviewed') && Boolean(draft?.complete || draft?.filed);
  const filed = hasReturn || holds('filed');
  const toPay = amountOf(month);
  const [prepared, lacking] = preparation(month);

  const reached: [ClosingStep, boolean][] = [
    [prepared, unreviewed],
    ['paid', filed && (holds('paid') || postponed !== null || toPay === 0)],
    ['filed', filed],
    ['told', holds('reviewed') && holds('told')],
    ['reviewed', holds('reviewed')],
  ];
  const step = reached.find(([, is]) => is)?.[0] ?? prepared;

  const open: Record<TickedStep, boolean> = {
    reviewed: unreviewed || Boolean(draft?.complete),
    told: holds('reviewed') || (filed && toPay !== null),
    filed: !filed,
    paid: filed && toPay !== 0,
  };
  const mismatch = draft?.complete && draft.filed?.matches === false && !holds('reviewed');
  const filedNotes = [
    postponed ?? (toPay === 0 && 'Sin impuesto que pagar.'),
    mismatch && `El F29 presentado no coincide con el borrador${amountChange(draft.toPay, toPay)}.`,
  ];
  return {
    step,
    toPay,
    note: step === prepared ? lacking : (filed && filedNotes.filter(Boolean).join(' ')) || null,
    sentBack: judged.find((tick) => tick.lapse && !(tick.step === 'told' && filed))?.lapse ?? null,
    ticks: judged.filter(({ lapse }) => !lapse).map(({ step, by, at }) => ({ step, by, at })),
    tickable: TICKED_STEPS.filter((step) => open[step] && !holds(step)),
  };
}
