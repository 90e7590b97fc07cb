import { periodOf } from '../../../lib/domain/calendar-date.ts';
import { type Period, periodMonth, periodYear } from '../../../lib/domain/period.ts';
import type { TaxpayerRecords } from '../records/taxpayer-records.ts';
import { scale, sum } from '../rounding.ts';
import type { Sales } from './registered.ts';

/** Exempt domestic sales over all own sales, which limits the credit of common-use IVA (DS 55 art. 43). */
export interface ExemptShare {
  /** The months that it accumulates. */
  periods: Period[];
  /** Between 0 and `ownSales`. */
  exemptSales: number;
  ownSales: number;
  /** The exempt sales that are no part of a taxed invoice. */
  whollyExempt: number;
  /** Sales were already mixed in the year's first month in hand, so earlier months would change it. */
  startsMidway: boolean;
}

export interface MonthSales {
  period: Period;
  sales: Pick<Sales, 'ownSales' | 'exemptSales' | 'mixedInExempt'> | null;
}

export const isMixed = ({ sales }: MonthSales): boolean =>
  !!sales && sales.exemptSales > 0 && sales.ownSales > sales.exemptSales;

export function shareOver(months: readonly MonthSales[]): ExemptShare {
  const totalOf = (part: keyof NonNullable<MonthSales['sales']>) => sum(months, ({ sales }) => sales?.[part] ?? 0);
  const ownSales = Math.max(0, totalOf('ownSales'));
  const within = (pesos: number) => Math.min(ownSales, Math.max(0, pesos));
  return {
    periods: months.map(({ period }) => period),
    exemptSales: within(totalOf('exemptSales')),
    whollyExempt: within(totalOf('exemptSales') - totalOf('mixedInExempt')),
    ownSales,
    startsMidway: false,
  };
}

/** It accumulates from the year's first month with sales of both kinds. Null without the month's own sales. */
export function exemptShareOf(
  month: MonthSales,
  months: readonly MonthSales[],
  profile: TaxpayerRecords['profile'],
): ExemptShare | null {
  if (!month.sales) return null;
  const year = months.filter(
    ({ period, sales }) => sales && period <= month.period && periodYear(period) === periodYear(month.period),
  );
  const from = year.findIndex(isMixed);
  const first = year[0]?.period ?? month.period;
  const startsActivities = !!profile.startOfActivities && first <= periodOf(profile.startOfActivities);
  return {
    ...shareOver(from < 0 ? [month] : year.slice(from)),
    startsMidway: from === 0 && periodMonth(first) !== 1 && !startsActivities,
  };
}

/** From 0 to 1. */
export const taxedShareOf = (share: ExemptShare | null): number =>
  share?.ownSales ? 1 - share.exemptSales / share.ownSales : 1;

export const taxedPart = (amount: number, { exemptSales, ownSales }: ExemptShare): number =>
  ownSales > 0 ? scale(amount, ownSales - exemptSales, ownSales) : amount;
