import { type Period, periodYear } from '../../../../lib/domain/period.ts';
import { scale, sum } from '../../rounding.ts';
import type { Month } from './month.ts';

/** The part of a month's common-use IVA that gives credit (DS 55 art. 43). */
export interface TaxedShare {
  /** The months since January whose sales are in hand. */
  periods: Period[];
  salesWithCredit: number;
  netSales: number;
  allowed: number;
  beyond: number;
}

/** Null where the month has no common-use IVA, or no sales to share it by. */
export function taxedShareOf(month: Month, months: readonly Month[]): TaxedShare | null {
  const commonUseVat = month.purchases?.commonUseVat ?? 0;
  if (commonUseVat <= 0 || !month.sales) return null;
  const year = months.filter(
    ({ period, sales }) => sales && period <= month.period && periodYear(period) === periodYear(month.period),
  );
  const netSales = sum(year, ({ sales }) => sales?.netSales ?? 0);
  if (netSales <= 0) return null;
  const taxed = sum(year, ({ sales }) => sales?.salesWithCredit ?? 0);
  const salesWithCredit = Math.min(netSales, Math.max(0, taxed));
  const allowed = scale(commonUseVat, salesWithCredit, netSales);
  return {
    periods: year.map(({ period }) => period),
    salesWithCredit,
    netSales,
    allowed,
    beyond: commonUseVat - allowed,
  };
}
