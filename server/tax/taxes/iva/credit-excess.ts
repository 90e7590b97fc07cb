import { dayOfPeriod } from '../../../../lib/domain/calendar-date.ts';
import { addMonths, type Period } from '../../../../lib/domain/period.ts';
import { derived } from '../../engine/tax-module.ts';
import { taxedPart } from '../../facts/exempt-share.ts';
import { type Facts, monthAt } from '../../facts/facts.ts';
import { declaredCredit } from '../../facts/filings.ts';
import { isSettled, type Month } from '../../facts/month.ts';
import { precedesActivity } from '../../forms/f29/due.ts';
import { above } from '../../rounding.ts';

export interface CreditBalance {
  /** Declared beyond the register and beyond what the two months before left available. */
  excess: number;
  /** Declared beyond the register, and covered by those two months. */
  covered: number;
  /** Registered, and claimed neither in its month nor in the next two. */
  unclaimed: number;
}

/** The month's common-use IVA that gives no credit. */
function commonUseBeyond({ purchases, exemptShare }: Month): number {
  const commonUseVat = Math.max(0, purchases?.commonUseVat ?? 0);
  return exemptShare ? commonUseVat - taxedPart(commonUseVat, exemptShare) : 0;
}

/**
 * Credit may be claimed up to two months late (DL 825 art. 24). `months` are consecutive. `barred` is the part of an
 * earlier month's unclaimed credit that a month may not use.
 */
export function balanceCredit(
  months: readonly Month[],
  loweredIn: (month: Month) => number = () => 0,
  barred: (earlier: Month, month: Month) => number = () => 0,
): Map<Month, CreditBalance> {
  const balances: [Month, CreditBalance][] = [];
  return new Map(
    months.map((month) => {
      const balance = { excess: 0, covered: 0, unclaimed: 0 };
      const { purchases, declared } = month;
      if (purchases && declared) {
        const unused = purchases.credit - loweredIn(month) - declaredCredit(declared);
        if (unused > purchases.tolerance) balance.unclaimed = Math.max(0, unused - commonUseBeyond(month));
        const claimed = above(-unused, purchases.tolerance);
        for (const [from, earlier] of claimed > 0 ? balances.slice(-2) : []) {
          const taken = Math.min(Math.max(0, earlier.unclaimed - barred(from, month)), claimed - balance.covered);
          earlier.unclaimed -= taken;
          balance.covered += taken;
        }
        balance.excess = above(claimed - balance.covered, purchases.tolerance);
      }
      balances.push([month, balance]);
      return [month, balance];
    }),
  );
}

/** On the registers as they stand. */
export const creditBalancesOf = derived(({ months }: Facts) => balanceCredit(months));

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
