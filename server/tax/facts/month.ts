import type { F29State } from '../../../lib/contracts/assessment.ts';
import type { CalendarDate } from '../../../lib/domain/calendar-date.ts';
import type { Period } from '../../../lib/domain/period.ts';
import { prescriptionDate, type TaxPeriod } from '../engine/period.ts';
import { f29Due, unfiledState } from '../forms/f29/due.ts';
import type { Parameters } from '../parameters/parameters.ts';
import { feeSums, ownWithheldIn } from '../records/fees/part.ts';
import type { Sourced } from '../records/parts.ts';
import type { TaxpayerRecords } from '../records/taxpayer-records.ts';
import { collectBook, type MonthBook } from './books.ts';
import type { ExemptShare } from './exempt-share.ts';
import { collectFilings, type FiledReturn, type Filings } from './filings.ts';
import { addUpPurchases, addUpSales, type Purchases, type Sales } from './registered.ts';

/** The facts of one month. */
export interface Month extends TaxPeriod, Filings {
  /** Its own, from which each tax derives the rest. */
  parts: readonly Sourced[];
  asOf: CalendarDate;
  books: Record<'sales' | 'purchases' | 'pending' | 'claimed' | 'receipts', MonthBook>;
  /** Null unless the book is whole. */
  sales: Sales | null;
  purchases: Purchases | null;
  /** Null without the month's sales. */
  exemptShare: ExemptShare | null;
  f29: F29State;
  declared: FiledReturn | null;
  /** No return is in hand, and there is still time to file it. */
  notYetDue: boolean;
  /** No return is in hand or owed: the month is outside the taxpayer's activity, or its category excuses it. */
  exemptFromFiling: boolean;
  /** No return is in hand, and only the taxpayer's category would say whether one is owed. */
  asksCategory: boolean;
  /** Unwatched for a prescribed month, whose own charges cannot make the exposure provisional. */
  parameters: Parameters;
}

/** A partial record shows it too. */
function showsTaxKept(part: Sourced): boolean {
  if (part.kind === 'payroll') return part.tax + part.loan > 0;
  if (part.kind !== 'fees') return false;
  return (part.book === 'fees-issued' ? ownWithheldIn(part.receipts) : feeSums(part.receipts).withheld) > 0;
}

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
  const owesVat = !!sales && !!purchases && sales.debit > purchases.credit + purchases.importsCredit;
  const owesOther = parts.some(showsTaxKept) || books.purchases.batches.some(({ retainedVat }) => retainedVat > 0);
  const due = f29Due(period, { ...profile, rut }, { hasDebit: (sales?.debit ?? 0) > 0, owesVat, owesOther }, unwatched);
  const f29 = last ? 'filed' : unfiledState(due, absence?.date ?? null, asOf);
  const prescribesOn = prescriptionDate(due.dueOn, f29 === 'missing');
  const prescribed = prescribesOn < asOf;
  return {
    period,
    parts,
    asOf,
    books,
    sales,
    purchases,
    returns,
    absence,
    f29,
    declared: last && !last.doubt ? last : null,
    deadline: due.dueOn,
    notYetDue: !last && asOf <= due.lastDay,
    exemptFromFiling: !last && !due.required,
    asksCategory: !last && due.asksCategory,
    prescribesOn,
    prescribed,
    parameters: prescribed ? unwatched : parameters,
  };
}

/** Its return was read, or is known not to exist. */
export const isSettled = (month: Month): boolean => month.declared !== null || month.f29 === 'missing';

export const isReconciled = (month: Month): boolean => isSettled(month) && !!month.sales && !!month.purchases;
