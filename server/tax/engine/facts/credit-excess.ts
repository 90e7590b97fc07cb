import { above } from '../../rounding.ts';
import { commonUseBeyond } from './exempt-share.ts';
import { declaredCredit } from './filings.ts';
import type { Month } from './month.ts';

export interface CreditBalance {
  /** Declared beyond the register and beyond what the two months before left available. */
  excess: number;
  /** Declared beyond the register, and covered by those two months. */
  covered: number;
  /** Registered, and claimed neither in its month nor in the next two. */
  unclaimed: number;
}

/** Credit may be claimed up to two months late (DL 825 art. 24). `months` are consecutive. */
export function balanceCredit(
  months: readonly Month[],
  loweredIn: (month: Month) => number = () => 0,
): Map<Month, CreditBalance> {
  const balances: CreditBalance[] = [];
  return new Map(
    months.map((month) => {
      const balance = { excess: 0, covered: 0, unclaimed: 0 };
      const { purchases, declared } = month;
      if (purchases && declared) {
        const unused = purchases.credit - loweredIn(month) - declaredCredit(declared);
        if (unused > purchases.tolerance) balance.unclaimed = Math.max(0, unused - commonUseBeyond(month));
        const claimed = above(-unused, purchases.tolerance);
        for (const earlier of balances.slice(-2)) {
          const taken = Math.min(earlier.unclaimed, claimed - balance.covered);
          earlier.unclaimed -= taken;
          balance.covered += taken;
        }
        balance.excess = above(claimed - balance.covered, purchases.tolerance);
      }
      balances.push(balance);
      return [month, balance];
    }),
  );
}
