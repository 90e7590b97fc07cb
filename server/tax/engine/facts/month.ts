import type { F29State } from '../../../../lib/contracts/assessment.ts';
import { type CalendarDate, periodOf } from '../../../../lib/domain/calendar-date.ts';
import type { Period } from '../../../../lib/domain/period.ts';
import type { Sourced } from '../../records/parts.ts';
import type { TaxpayerRecords } from '../../records/taxpayer-records.ts';
import { f29Deadline, noPaymentDeadline, prescriptionDate } from '../deadline.ts';
import type { Parameters } from '../parameters/parameters.ts';
import { collectBook, type MonthBook } from './books.ts';
import type { ExemptShare } from './exempt-share.ts';
import { collectFilings, type FiledReturn, type Filings } from './filings.ts';
import { addUpPurchases, addUpSales, type Purchases, type Sales } from './registered.ts';
import { collectWithheld, type Withheld } from './withheld.ts';

type Profile = TaxpayerRecords['profile'];

/** The facts of one tax period. */
export interface Month extends Filings, Withheld {
  period: Period;
  books: Record<'sales' | 'purchases' | 'pending' | 'claimed' | 'receipts', MonthBook>;
  /** Null unless the book is whole. */
  sales: Sales | null;
  purchases: Purchases | null;
  /** Null without the month's sales. */
  exemptShare: ExemptShare | null;
  f29: F29State;
  /** The last return filed; null too where it may be misread, so that it raises no debt. */
  declared: FiledReturn | null;
  deadline: CalendarDate;
  /** No return is in hand, and there is still time to file it. */
  notYetDue: boolean;
  /** No return is in hand or owed: the month is outside the taxpayer's activity, and shows no débito. */
  exemptFromFiling: boolean;
  prescribed: boolean;
  /** Unwatched for a prescribed month, whose own charges cannot make the exposure provisional. */
  parameters: Parameters;
}

export const precedesActivity = (period: Period, { startOfActivities }: Profile): boolean =>
  !!startOfActivities && period < periodOf(startOfActivities);

/** A término de giro older than the start of activities belongs to an earlier life of the same RUT. */
const followsActivity = (period: Period, { startOfActivities, endOfActivities }: Profile): boolean =>
  !!endOfActivities && endOfActivities >= (startOfActivities ?? '') && period > periodOf(endOfActivities);

export const isOutsideActivity = (period: Period, profile: Profile): boolean =>
  precedesActivity(period, profile) || followsActivity(period, profile);

/** `parts` are the current parts of this period. */
export function monthFacts(
  period: Period,
  parts: readonly Sourced[],
  { rut, profile }: Pick<TaxpayerRecords, 'rut' | 'profile'>,
  asOf: CalendarDate,
  parameters: Parameters,
): Omit<Month, 'exemptShare'> {
  const books = {
    sales: collectBook('sales', parts, rut, asOf),
    purchases: collectBook('purchases', parts, rut, asOf),
    pending: collectBook('purchases-pending', parts, rut, asOf),
    claimed: collectBook('purchases-claimed', parts, rut, asOf),
    receipts: collectBook('receipts', parts, rut, asOf),
  };
  const sales = books.sales.whole ? addUpSales(books.sales, books.receipts) : null;
  const purchases = books.purchases.whole ? addUpPurchases(books.purchases) : null;
  const { returns, absence } = collectFilings(parts, asOf);
  const last = returns.at(-1);

  const unwatched = { tables: parameters.tables };
  const deadline = f29Deadline(period, profile.day20, unwatched);
  const owes = sales && purchases && sales.debit > purchases.credit + purchases.importsCredit;
  const lastChance = owes ? deadline : noPaymentDeadline(period);
  const exemptFromFiling = !last && isOutsideActivity(period, profile) && (sales?.debit ?? 0) <= 0;
  const missing = !last && !exemptFromFiling && absence !== null && absence.date > lastChance && asOf > lastChance;
  const prescribed = prescriptionDate(deadline, missing) < asOf;
  return {
    period,
    books,
    sales,
    purchases,
    returns,
    absence,
    ...collectWithheld(parts, asOf),
    f29: last ? 'filed' : missing ? 'missing' : 'unknown',
    declared: last && !last.doubt ? last : null,
    deadline,
    notYetDue: !last && asOf <= lastChance,
    exemptFromFiling,
    prescribed,
    parameters: prescribed ? unwatched : parameters,
  };
}

/** Its return was read, or is known not to exist. */
export const isSettled = (month: Month): boolean => month.declared !== null || month.f29 === 'missing';

export const isReconciled = (month: Month): boolean => isSettled(month) && !!month.sales && !!month.purchases;
