import type { Payment } from '../../../../lib/contracts/assessment.ts';
import { type CalendarDate, dayOfPeriod, periodOf } from '../../../../lib/domain/calendar-date.ts';
import { addMonths, monthsBetween, type Period, periodRange } from '../../../../lib/domain/period.ts';
import type { Rut } from '../../../../lib/domain/rut.ts';
import { currentParts } from '../../records/current-parts.ts';
import type { AnnotationsPart, Sourced } from '../../records/parts.ts';
import type { TaxpayerRecords } from '../../records/taxpayer-records.ts';
import { type Parameters, watched } from '../parameters/parameters.ts';
import type { Sheet } from './books.ts';
import { balanceCredit, type CreditBalance } from './credit-excess.ts';
import { exemptShareOf } from './exempt-share.ts';
import { collectGiros, type Giros } from './giros.ts';
import { isSettled, type Month, monthFacts, precedesActivity } from './month.ts';
import { postponementsOf } from './postponements.ts';
import { numberSuppliers, type Suppliers } from './suppliers.ts';
import { moveTimingDifferences, type TimingMove } from './timing.ts';

/** What the records say, before any rule judges them. */
export interface Facts {
  rut: Rut;
  profile: TaxpayerRecords['profile'];
  asOf: CalendarDate;
  /** Notes the keys that its tables lacked. */
  parameters: Required<Parameters>;
  parts: Sourced[];
  /** Consecutive, oldest first. */
  months: Month[];
  /** Periods with records that had not begun at `asOf`, and are left out. */
  laterPeriods: Period[];
  moves: TimingMove[];
  /** On the registers as they stand. */
  creditBalances: Map<Month, CreditBalance>;
  /** Postponed IVA, oldest first. */
  payments: Payment[];
  /** Null with no table of them. */
  giros: Giros | null;
  suppliers: Suppliers;
  annotations: Sourced<AnnotationsPart> | null;
}

export const sheetsOf = (months: readonly Month[], book: keyof Month['books']): Sheet[] =>
  months.flatMap((month) => month.books[book].sheets);

export function monthAt({ months }: Pick<Facts, 'months'>, period: Period): Month | undefined {
  const [first] = months;
  return first && months[monthsBetween(first.period, period)];
}

/** Those of the two months before that keep a period from having history. */
export const monthsLackingHistory = (month: Month, facts: Facts): Period[] =>
  [-2, -1]
    .map((offset) => addMonths(month.period, offset))
    .filter((period) => {
      const earlier = monthAt(facts, period);
      return !(earlier?.purchases && isSettled(earlier)) && !precedesActivity(period, facts.profile);
    });

/** Invoices go on entering a month until the 18th of the next, so an earlier download may lack some that its return has. */
export function purchasesPredateReturn({ period, books, declared }: Month): boolean {
  const settledOn = dayOfPeriod(addMonths(period, 1), 19);
  return books.purchases.sheets.some(
    ({ origin: { obtainedOn } }) =>
      obtainedOn && obtainedOn < settledOn && obtainedOn < (declared?.filedOn ?? settledOn),
  );
}

export const excessMayBeLawful = (month: Month, facts: Facts): boolean =>
  monthsLackingHistory(month, facts).length > 0 || purchasesPredateReturn(month);

/** Months outside the taxpayer's activity with nothing in them do not widen the range. */
function withoutIdleEnds(months: Month[]): Month[] {
  const counts = (month: Month) => !month.exemptFromFiling || month.books.sales.count + month.books.purchases.count > 0;
  return months.slice(Math.max(0, months.findIndex(counts)), months.findLastIndex(counts) + 1);
}

export function gatherFacts(records: TaxpayerRecords, asOf: CalendarDate, tables: Parameters): Facts {
  const parameters = watched(tables);
  const parts = currentParts(records.parts);
  const byPeriod = new Map<Period, Sourced[]>();
  for (const part of parts)
    if ('period' in part) byPeriod.set(part.period, [...(byPeriod.get(part.period) ?? []), part]);
  const periods = [...byPeriod.keys()].sort();
  const begun = periods.filter((period) => period <= periodOf(asOf));
  const [first, last] = [begun[0], begun.at(-1)];
  const each = (first && last ? periodRange(first, last) : []).map((period) =>
    monthFacts(period, byPeriod.get(period) ?? [], records, asOf, parameters),
  );
  const months = withoutIdleEnds(
    each.map((month) => ({ ...month, exemptShare: exemptShareOf(month, each, records.profile) })),
  );
  const moves = moveTimingDifferences(months);
  const giros = collectGiros(parts, asOf);
  return {
    rut: records.rut,
    profile: records.profile,
    asOf,
    parameters,
    parts,
    months,
    laterPeriods: periods.slice(begun.length),
    moves,
    creditBalances: balanceCredit(months),
    payments: postponementsOf(months, records, giros?.list ?? [], asOf, tables),
    giros,
    suppliers: numberSuppliers(sheetsOf(months, 'purchases'), records.suppliers),
    annotations: parts.find((part) => part.kind === 'annotations') ?? null,
  };
}
