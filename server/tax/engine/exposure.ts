import type { Charges, Debt, Exposure } from '../../../lib/contracts/assessment.ts';
import { addDays, daysBetween } from '../../../lib/domain/calendar-date.ts';
import type { Period } from '../../../lib/domain/period.ts';
import { TAXES, type Tax } from '../../../lib/domain/taxes.ts';
import { TABLE_NAMES } from '../parameters/definitions.ts';
import { entryAt } from '../parameters/parameters.ts';
import { sum } from '../rounding.ts';
import type { PricedDebt } from './debts.ts';
import type { Cutoff } from './period.ts';
import { addCharges, chargesOf } from './surcharges.ts';

/** A contingent debt may take a fine away from a determined one, but no part of a tax's total is negative. */
function totalOf(debts: readonly PricedDebt[], wanted: Debt['class'], part: 'charges' | 'audit' = 'charges'): Charges {
  const { tax, indexation, interest, fines } = addCharges(
    debts.filter((debt) => debt.class === wanted && !debt.prescribed).map((debt) => debt[part]),
  );
  return chargesOf(Math.max(0, tax), Math.max(0, indexation), Math.max(0, interest), Math.max(0, fines));
}

/** Interest is proportional to its rate, so a point moves the interest of the days that lack one by a known share. */
function perInterestPoint(debts: readonly PricedDebt[], semester: Period, { asOf, parameters }: Cutoff) {
  const lastKnownDay = addDays(`${semester}-01`, -1);
  const [, rate] = entryAt(parameters, 'interest', semester);
  const guessed = ({ dueOn, charges }: PricedDebt) =>
    dueOn < asOf ? charges.interest * Math.min(1, daysBetween(lastKnownDay, asOf) / daysBetween(dueOn, asOf)) : 0;
  const of = (wanted: Debt['class']) => {
    const pesos =
      sum(
        debts.filter((debt) => debt.class === wanted),
        guessed,
      ) / rate;
    return Math.max(0, Math.round(Number(pesos.toPrecision(2))));
  };
  return { determined: of('determined'), contingent: of('contingent') };
}

export function exposureOf(debts: readonly PricedDebt[], overstatedCarryForward: number, facts: Cutoff): Exposure {
  const { parameters } = facts;
  const unknownSemester = parameters.lacking.get('interest');
  const totalsOf = (tax: Tax) => {
    const own = debts.filter((debt) => debt.tax === tax);
    return {
      determined: totalOf(own, 'determined'),
      contingent: totalOf(own, 'contingent'),
      audit: totalOf(own, 'determined', 'audit'),
    };
  };
  const taxes = TAXES.map((tax) => ({ tax, ...totalsOf(tax) }));
  const overallOf = (part: 'determined' | 'contingent' | 'audit') => addCharges(taxes.map((each) => each[part]));
  const overall = {
    determined: overallOf('determined'),
    contingent: overallOf('contingent'),
    audit: overallOf('audit'),
  };
  const provisionalTables = TABLE_NAMES.filter((table) => parameters.lacking.has(table));
  return {
    overall,
    byTax: taxes
      .filter(({ determined, contingent }) => determined.total + contingent.total > 0)
      .map(({ tax, determined, contingent }) => ({ tax, determined, contingent })),
    overstatedCarryForward,
    provisional: provisionalTables.length > 0,
    provisionalTables,
    ...(unknownSemester && { perInterestPoint: perInterestPoint(debts, unknownSemester, facts) }),
  };
}
