import { type CalendarDate, periodOf } from '../../../lib/domain/calendar-date.ts';
import { isPeriod, monthsBetween, type Period, periodRange } from '../../../lib/domain/period.ts';
import { valueIn } from '../engine/form.ts';
import type { Cutoff } from '../engine/period.ts';
import { categoryOf } from '../forms/f29/due.ts';
import { f29, sums } from '../forms/f29/lines.ts';
import type { FormContext } from '../forms/f29/measures.ts';
import { type Parameters, watched } from '../parameters/parameters.ts';
import { currentParts } from '../records/current-parts.ts';
import type { Sourced } from '../records/parts.ts';
import type { TaxpayerRecords } from '../records/taxpayer-records.ts';
import type { Sheet } from './books.ts';
import { exemptShareOf, taxedShareOf } from './exempt-share.ts';
import { declaredDebit } from './filings.ts';
import { type Month, monthFacts } from './month.ts';
import { moveTimingDifferences, type TimingMove } from './timing.ts';

/** What the current records say, before any rule judges them. Each tax derives its own facts from these. */
export interface Facts extends TaxpayerRecords, Cutoff {
  /** Consecutive, oldest first. */
  months: Month[];
  /** Periods with records that had not begun at `asOf`, and are left out. */
  laterPeriods: Period[];
  moves: TimingMove[];
}

export const sheetsOf = (months: readonly Month[], book: keyof Month['books']): Sheet[] =>
  months.flatMap((month) => month.books[book].sheets);

export function monthAt({ months }: Pick<Facts, 'months'>, period: Period): Month | undefined {
  const [first] = months;
  return first && months[monthsBetween(first.period, period)];
}

/** Months outside the taxpayer's activity with nothing in them do not widen the range. */
function withoutIdleEnds(months: Month[]): Month[] {
  const counts = (month: Month) =>
    !month.exemptFromFiling ||
    month.f29 === 'not-required' ||
    month.books.sales.count + month.books.purchases.count > 0;
  return months.slice(Math.max(0, months.findIndex(counts)), months.findLastIndex(counts) + 1);
}

/** Whoever sells, or has ever declared IVA, is of the first category. */
function showsBusiness(part: Sourced): boolean {
  if (part.kind === 'filing')
    return part.returns.some((filed) =>
      [sums.debit, sums.credit, f29.totalDebits, f29.totalCredits].some((what) => valueIn(filed, what) !== 0),
    );
  if (part.kind === 'register') return (part.book === 'sales' || part.book === 'receipts') && part.documents.count > 0;
  return part.kind === 'summary' && part.book === 'sales' && part.rows.some(({ count }) => count > 0);
}

export function gatherFacts(given: TaxpayerRecords, asOf: CalendarDate, tables: Parameters): Facts {
  const parameters = watched(tables);
  const parts = currentParts(given.parts);
  const category = categoryOf({ ...given.profile, rut: given.rut }) ?? (parts.some(showsBusiness) ? 'first' : null);
  const records = { ...given, profile: { ...given.profile, category } };
  const byPeriod = new Map<Period, Sourced[]>();
  for (const part of parts)
    if ('period' in part && isPeriod(part.period))
      byPeriod.set(part.period, [...(byPeriod.get(part.period) ?? []), part]);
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
  return { ...records, asOf, parameters, parts, months, laterPeriods: periods.slice(begun.length), moves };
}

/** By its registers, or by its return where they are not in hand. */
export const hasTaxedOrExportSales = ({ sales, declared }: Month): boolean =>
  sales
    ? sales.ownSales > sales.exemptSales
    : !!declared && declaredDebit(declared, true) + valueIn(declared, f29.exports) > 0;

/** What the form's lines need to know of a month beyond its documents. Its own return plays no part. */
export function formContextOf(month: Month, { months }: Pick<Facts, 'months'>): FormContext {
  const soFar = [...months.filter(({ period }) => period < month.period), { ...month, declared: null }];
  const lastTwelve = soFar.filter(({ sales, declared }) => sales || declared).slice(-12);
  return {
    period: month.period,
    taxedShare: taxedShareOf(month.exemptShare),
    takesCredit: lastTwelve.some(hasTaxedOrExportSales) || !lastTwelve.some(({ sales }) => sales?.exemptSales),
    chargesIla: soFar.some(({ sales, declared }) => sales?.ila || (declared && valueIn(declared, f29.ilaDebits))),
  };
}
