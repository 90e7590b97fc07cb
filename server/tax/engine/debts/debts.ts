import type { Charges, Debt } from '../../../../lib/contracts/assessment.ts';
import type { CalendarDate } from '../../../../lib/domain/calendar-date.ts';
import type { Period } from '../../../../lib/domain/period.ts';
import { TAXES, type Tax } from '../../../../lib/domain/taxes.ts';
import { f29Deadline, prescriptionDate } from '../deadline.ts';
import { type Facts, monthAt } from '../facts/facts.ts';
import type { Parameters } from '../parameters/parameters.ts';
import type { Discovery } from '../parameters/tables/fines.ts';
import { chargesOf, subtractCharges, withSurcharges } from './surcharges.ts';

/** What a finding says is owed. It falls due with the return of the finding's month, unless it says otherwise. */
export interface Claim {
  tax: Tax;
  pesos: number;
  period?: Period;
  dueOn?: CalendarDate;
  /** Surcharges that are already fixed, such as those of a return that was filed late. */
  penalty?: Charges;
}

/** A debt before its surcharges. */
export interface Owed extends Claim {
  period: Period;
  class: Debt['class'];
  /** The determined debt whose place it would take: only what it adds to that one counts. */
  instead?: Owed;
}

export interface PricedDebt extends Debt {
  /** Its charges if the SII finds it in an audit. */
  audit: Charges;
}

/** Every debt's surcharges and prescription, as if paid on a date. Oldest first. */
export function priceDebts(all: readonly Owed[], facts: Facts, paidOn = facts.asOf): PricedDebt[] {
  const unwatched = { tables: facts.parameters.tables };
  return all
    .filter(({ pesos, penalty, instead }) => pesos > 0 || penalty || instead)
    .map((owed) => {
      const { tax, period } = owed;
      const dueWith = (parameters: Parameters) => owed.dueOn ?? f29Deadline(period, facts.profile.day20, parameters);
      const unfiled = !owed.dueOn && monthAt(facts, period)?.f29 === 'missing';
      const prescribesOn = prescriptionDate(dueWith(unwatched), unfiled);
      const prescribed = prescribesOn < paidOn;
      // What a table lacks for a prescribed debt cannot make the exposure provisional.
      const parameters = prescribed || owed.penalty ? unwatched : facts.parameters;
      const dueOn = dueWith(parameters);
      const chargesIf = (discovery: Discovery, each: Owed = owed): Charges => {
        const own = prescribed
          ? chargesOf(each.pesos)
          : (each.penalty ?? withSurcharges(each.pesos, { tax, dueOn, parameters }, paidOn, discovery));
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
