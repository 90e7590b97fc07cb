import type { Payment } from '../../../../lib/contracts/assessment.ts';
import { addDays, type CalendarDate, periodOf } from '../../../../lib/domain/calendar-date.ts';
import { isOpen } from '../../../../lib/domain/open-finding.ts';
import type { Period } from '../../../../lib/domain/period.ts';
import type { Findings } from '../../engine/finding.ts';
import { valueIn } from '../../engine/form.ts';
import { derived } from '../../engine/tax-module.ts';
import type { Facts } from '../../facts/facts.ts';
import { postponedDeadline } from '../../forms/f29/due.ts';
import { f29 } from '../../forms/f29/lines.ts';
import { type Giro, type GirosPart, isAnnulled } from '../../records/giros/part.ts';
import type { Origin, Sourced } from '../../records/parts.ts';
import { sum } from '../../rounding.ts';

/** The SII may issue a giro with each month's return. */
const TABLE_HOLDS_DAYS = 31;

export interface SeenGiro extends Giro {
  origin: Origin;
  seenOn: CalendarDate;
  /** It had a balance after its due date. One seen before that date may have been paid in time. */
  overdue: boolean;
}

export interface Giros {
  /** Each folio as last seen, annulled ones aside, by due date. */
  list: SeenGiro[];
  /** The day of the latest table. */
  seenOn: CalendarDate;
  /** Why the tables may not show every giro owed at the cut-off, as a clause in Spanish. */
  partial: string | null;
  outdated: boolean;
}

const standsInFor = (later: GirosPart, earlier: GirosPart): boolean => {
  const folios = new Set(later.giros.map(({ folio }) => folio));
  return earlier.giros.every(({ folio }) => folios.has(folio));
};

/** Null with no table of them. */
export const girosOf = derived(({ parts, asOf }: Facts): Giros | null => {
  const tables = parts.filter((part) => part.kind === 'giros');
  const dayOf = ({ origin }: Sourced): CalendarDate => origin.obtainedOn ?? asOf;
  const seenOn = tables.map(dayOf).sort().at(-1);
  if (!seenOn) return null;
  const byFolio = new Map<number, SeenGiro>();
  for (const table of tables)
    for (const giro of table.giros) {
      const overdue = giro.balance > 0 && giro.dueOn < asOf && giro.dueOn < dayOf(table);
      byFolio.set(giro.folio, { ...giro, origin: table.origin, seenOn: dayOf(table), overdue });
    }
  const list = [...byFolio.values()]
    .filter((giro) => !isAnnulled(giro))
    .sort((a, b) => a.dueOn.localeCompare(b.dueOn) || a.folio - b.folio);
  const whole = tables.filter(({ partial }) => !partial);
  return {
    list,
    seenOn,
    partial:
      tables.find((table) => table.partial && !whole.some((other) => standsInFor(other, table)))?.partial ?? null,
    outdated:
      addDays(seenOn, TABLE_HOLDS_DAYS) < asOf ||
      list.some(({ balance, dueOn, overdue }) => balance > 0 && dueOn < asOf && !overdue),
  };
});

/** A month may have other giros, such as a correction's, which fall due at other times. Of several, the largest balance. */
const giroOf = ({ period, dueOn }: Pick<Payment, 'period' | 'dueOn'>, giros: readonly SeenGiro[]) =>
  giros
    .filter((giro) => giro.period === period && (giro.form ?? 29) === 29 && periodOf(giro.dueOn) === periodOf(dueOn))
    .sort((a, b) => b.balance - a.balance)[0];

/** Each month's postponed IVA, oldest first. */
export const paymentsOf = derived((facts: Facts): Payment[] =>
  facts.months.flatMap(({ period, declared }) => {
    const { profile, markedPaid = [], asOf, parameters } = facts;
    const amount = declared ? valueIn(declared, f29.postponed) : 0;
    if (amount <= 0) return [];
    const dueOn = postponedDeadline(period, profile.day20, { tables: parameters.tables });
    const giro = giroOf({ period, dueOn }, girosOf(facts)?.list ?? []);
    // The SII's word that it is overdue outranks an analyst's mark.
    const paid = giro?.balance === 0 || (markedPaid.includes(period) && !giro?.overdue);
    const state = paid ? 'paid' : asOf > dueOn || giro?.overdue ? 'unconfirmed' : 'not-due';
    if (!giro) return { period, amount, dueOn, state };
    const { folio, balance, seenOn, overdue } = giro;
    return { period, amount, dueOn, state, giro: { folio, balance, seenOn, overdue } };
  }),
);

export const billsPostponement = ({ folio }: SeenGiro, facts: Facts): boolean =>
  paymentsOf(facts).some(({ giro }) => giro?.folio === folio);

/** It bills its month's F29. Postponed IVA was declared, so it is no debt that a finding could repeat. */
export const billsReturn = (giro: SeenGiro, facts: Facts): boolean =>
  giro.form === 29 && !billsPostponement(giro, facts);

/** The pesos of a month's F29 that open giros already bill (Código Tributario art. 36 bis). */
export const billedIn = (period: Period, facts: Facts, { raised }: Findings): number =>
  sum(girosOf(facts)?.list ?? [], (giro) =>
    giro.period === period &&
    billsReturn(giro, facts) &&
    raised.some((finding) => finding.key === `giro-unpaid:${period}:${giro.folio}` && isOpen(finding))
      ? giro.balance
      : 0,
  );
