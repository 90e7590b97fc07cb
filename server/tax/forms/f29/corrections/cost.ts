import type { Charges } from '../../../../../lib/contracts/assessment.ts';
import type { CorrectionPlan, Waiver } from '../../../../../lib/contracts/correction-plan.ts';
import { type CalendarDate, daysBetween, lastDayOf, periodOf } from '../../../../../lib/domain/calendar-date.ts';
import { addMonths, monthsBetween } from '../../../../../lib/domain/period.ts';
import type { Segment } from '../../../../../lib/domain/taxpayer-profile.ts';
import { type Owed, type PricedDebt, priceDebts } from '../../../engine/debts.ts';
import { addCharges, chargesOf } from '../../../engine/surcharges.ts';
import type { Facts } from '../../../facts/facts.ts';
import { watched } from '../../../parameters/parameters.ts';
import { percentOf, scale, sum } from '../../../rounding.ts';

const MONTHS_OF_WAITING = [3, 12];

/** Ley 21.850, second transitional article, as two secondary sources give it. Each figure is a maximum. */
const RELIEF = {
  dueBy: '2025-12-31',
  until: '2027-04-15',
  cash: { interest: 100, fines: 80 },
  agreement: { interest: 95, fines: 75 },
  downPaymentPercent: 10,
  mostInstalments: 48,
};

/** No source mentions waiving the indexation. */
const afterWaiver = ({ tax, indexation, interest, fines }: Charges, waiver: Waiver): Charges =>
  chargesOf(tax, indexation, interest - percentOf(interest, waiver.interest), fines - percentOf(fines, waiver.fines));

const totalOf = (debts: readonly PricedDebt[], part: 'charges' | 'audit' = 'charges'): Charges =>
  addCharges(debts.filter(({ prescribed }) => !prescribed).map((debt) => debt[part]));

/** It is for individuals and for firms that are not large. */
export function reliefOn(
  debts: readonly PricedDebt[],
  paidOn: CalendarDate,
  segment?: Segment | null,
): CorrectionPlan['cost']['relief'] {
  const covered = totalOf(debts.filter(({ dueOn }) => dueOn <= RELIEF.dueBy));
  if (segment === 'large' || paidOn > RELIEF.until || covered.interest + covered.fines === 0) return null;
  const under = (waiver: Waiver) => ({
    waiver,
    total: totalOf(debts).total - covered.total + afterWaiver(covered, waiver).total,
  });
  return {
    until: RELIEF.until,
    covered,
    cash: under(RELIEF.cash),
    agreement: {
      ...under(RELIEF.agreement),
      downPayment: percentOf(covered.tax, RELIEF.downPaymentPercent),
      mostInstalments: RELIEF.mostInstalments,
    },
  };
}

/** By months past the due month, as one calculator of the SII's gives it. The decree was not found. */
const SCALE = [
  { upTo: 3, fines: 70, spread: 75 },
  { upTo: 12, fines: 50, spread: 55 },
  { upTo: 18, fines: 30, spread: 30 },
  { upTo: 24, fines: 20, spread: 15 },
];

/** Only these points of the annual interest can be waived, never the market rate under them. */
const SPREAD_PERCENT = 3.5;

/** Null where the scale covers nothing. A giro's own surcharges are not known. */
function underScale(debts: readonly PricedDebt[], paidOn: CalendarDate): number | null {
  const waived = sum(debts, ({ tax, dueOn, prescribed, charges }) => {
    const band = SCALE.find(({ upTo }) => monthsBetween(periodOf(dueOn), periodOf(paidOn)) <= upTo);
    if (!band || prescribed || tax === 'giro' || paidOn <= dueOn) return 0;
    const spread = scale(charges.tax + charges.indexation, daysBetween(dueOn, paidOn) * SPREAD_PERCENT * 10, 360_000);
    return percentOf(charges.fines, band.fines) + percentOf(Math.min(spread, charges.interest), band.spread);
  });
  return waived > 0 ? totalOf(debts).total - waived : null;
}

function monthsAfterDate(date: CalendarDate, months: number): CalendarDate {
  const period = addMonths(periodOf(date), months);
  const sameDay = `${period}${date.slice(7)}`;
  return sameDay < lastDayOf(period) ? sameDay : lastDayOf(period);
}

/** What some debts cost on a payment date, against waiting and against an audit. */
export function costOf(
  owed: readonly Owed[],
  facts: Facts,
  paidOn: CalendarDate,
  waiver: Waiver,
): CorrectionPlan['cost'] {
  const parameters = watched(facts.parameters);
  const debts = priceDebts(owed, { ...facts, parameters }, paidOn);
  return {
    voluntary: totalOf(debts),
    waived: afterWaiver(totalOf(debts), waiver),
    audit: totalOf(debts, 'audit'),
    waiting: MONTHS_OF_WAITING.map((months) => {
      const on = monthsAfterDate(paidOn, months);
      return { months, on, charges: totalOf(priceDebts(owed, facts, on)) };
    }),
    scale: underScale(debts, paidOn),
    relief: reliefOn(debts, paidOn, facts.profile.segment),
    provisional: parameters.lacking.size > 0,
  };
}
