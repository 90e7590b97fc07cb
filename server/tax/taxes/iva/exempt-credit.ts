import { periodYear } from '../../../../lib/domain/period.ts';
import { type ExemptShare, isMixed, shareOver, taxedPart } from '../../facts/exempt-share.ts';
import type { Facts } from '../../facts/facts.ts';
import type { Month } from '../../facts/month.ts';

const SIGNAL_PERCENT = 10;
const CONTINGENT_PERCENT = 50;

export interface ExemptCredit {
  class: 'contingent' | 'signal';
  /** Its `exemptSales` are those that count for this class. */
  share: ExemptShare;
}

/** Where a taxpayer with exempt sales has sorted no purchase of the year by what it serves, its credit is in doubt. */
export function exemptCreditOf(month: Month, { months }: Facts): ExemptCredit | null {
  const { period, sales, exemptShare } = month;
  if (!sales) return null;
  const soFar = months.filter((each) => each.period <= period);
  if (soFar.some((each) => each.purchases?.sortedByUse && periodYear(each.period) === periodYear(period))) return null;
  // One month of a single kind says little of what the purchases serve.
  const share = (isMixed(month) && exemptShare) || shareOver(soFar.filter((each) => each.sales).slice(-12));
  const { exemptSales, whollyExempt, ownSales } = share;
  if (whollyExempt * 100 > ownSales * CONTINGENT_PERCENT)
    return { class: 'contingent', share: { ...share, exemptSales: whollyExempt } };
  return exemptSales > 0 && exemptSales * 100 >= ownSales * SIGNAL_PERCENT ? { class: 'signal', share } : null;
}

/** The part of such a month's credit that its exempt sales would take away. It is never offered as unclaimed. */
export function creditBeyondShare(month: Month, facts: Facts): number {
  const credit = Math.max(0, month.purchases?.credit ?? 0);
  const doubted = credit > 0 && exemptCreditOf(month, facts);
  return doubted ? credit - taxedPart(credit, doubted.share) : 0;
}
