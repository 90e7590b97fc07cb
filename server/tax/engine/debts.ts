import type { Charges, Debt } from '../../../lib/contracts/assessment.ts';
import type { CalendarDate } from '../../../lib/domain/calendar-date.ts';
import { TAXES, type Tax } from '../../../lib/domain/taxes.ts';
import { isHoliday } from '../parameters/parameters.ts';
import type { Discovery } from '../parameters/tables.ts';
import { type Cutoff, prescriptionDate, type TaxPeriod } from './period.ts';
import { chargesOf, type Fine, subtractCharges, withSurcharges } from './surcharges.ts';

/** What a finding says is owed. It falls due with the return of the finding's period, unless it says otherwise. */
export interface Claim {
  tax: Tax;
  pesos: number;
  dueOn?: CalendarDate;
  fine?: Fine;
  /** Surcharges that are already fixed, such as those of a return that was filed late. */
  penalty?: Charges;
}

export type DatedClaim = Claim & Pick<Debt, 'period' | 'dueOn' | 'prescribesOn'>;

/** A debt before its surcharges. */
export interface Owed extends DatedClaim {
  class: Debt['class'];
  /** The determined debt whose place it would take: only what it adds to that one counts. */
  instead?: Owed;
}

export function dated(
  claim: Claim,
  { period, deadline, prescribesOn }: Pick<TaxPeriod, 'period'> & Partial<TaxPeriod>,
): DatedClaim {
  if (claim.dueOn) return { ...claim, period, dueOn: claim.dueOn, prescribesOn: prescriptionDate(claim.dueOn, false) };
  if (!deadline || !prescribesOn) throw new Error(`A debt of ${period} has no due date`);
  return { ...claim, period, dueOn: deadline, prescribesOn };
}

/** A debt of which some pesos are collected elsewhere, so that only their surcharges are owed. */
export const surchargesOnly = (debt: Owed, pesos: number): Owed => ({
  ...debt,
  instead: { ...debt, penalty: chargesOf(pesos) },
});

export interface PricedDebt extends Debt {
  /** Its charges if the SII finds it in an audit. */
  audit: Charges;
}

/** Every debt's surcharges, as if paid on a date. Waiting for that date prescribes nothing. Oldest first. */
export function priceDebts(all: readonly Owed[], facts: Cutoff, paidOn = facts.asOf): PricedDebt[] {
  const unwatched = { tables: facts.parameters.tables };
  return all
    .filter(({ pesos, penalty, instead }) => pesos > 0 || penalty || instead)
    .map((owed) => {
      const { tax, period, fine, dueOn, prescribesOn } = owed;
      const prescribed = prescribesOn < facts.asOf;
      // What a table lacks for a prescribed debt cannot make the exposure provisional.
      const parameters = prescribed || owed.penalty ? unwatched : facts.parameters;
      // A deadline in a year whose holidays are not known is provisional.
      isHoliday(dueOn, parameters);
      const chargesIf = (discovery: Discovery, each: Owed = owed): Charges => {
        const own = prescribed
          ? chargesOf(each.pesos)
          : (each.penalty ?? withSurcharges(each.pesos, { fine, dueOn, parameters }, paidOn, discovery));
        return each.instead ? subtractCharges(own, chargesIf(discovery, each.instead)) : own;
      };
      const [charges, audit] = [chargesIf('voluntary'), chargesIf('audit')];
      return { tax, period, dueOn, class: owed.class, prescribed, prescribesOn, charges, audit };
    })
    .filter(({ charges }) => charges.total !== 0)
    .sort(
      (a, b) =>
        a.period.localeCompare(b.period) ||
        TAXES.indexOf(a.tax) - TAXES.indexOf(b.tax) ||
        b.class.localeCompare(a.class),
    );
}
