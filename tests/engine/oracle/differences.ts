import type { Facts } from './facts.ts';
import { above, creditOf, sign, sum } from './model.ts';

const comparesSales = (month?: Facts) => month?.state === 'filed' && month.hasSales;
const comparesPurchases = (month?: Facts) => month?.state === 'filed' && month.hasPurchases;

/** Moves, in D and C, what was declared a little late. */
export function moveTiming(months: Facts[]): void {
  months.forEach((month, at) => {
    const next = months[at + 1];
    if (!comparesSales(month) || !comparesSales(next)) return;
    const moved = Math.min(above(month.D - month.d, month.salesTolerance), above(next.d - next.D, next.salesTolerance));
    month.movedOut = moved;
    month.D -= moved;
    next.D += moved;
  });

  const notes = (month: Facts) => month.purchases.filter((doc) => sign(doc) < 0);
  const undeducted = months.map((month) => sum(notes(month), creditOf) - month.code(528));
  months.forEach((month, at) => {
    for (const later of [at + 1, at + 2]) {
      if (!comparesPurchases(month) || !comparesPurchases(months[later])) continue;
      const moved = Math.min(
        above(undeducted[at], month.purchaseTolerance),
        above(-undeducted[later], months[later].purchaseTolerance),
      );
      undeducted[at] -= moved;
      undeducted[later] += moved;
      month.C += moved;
      months[later].C -= moved;
    }
  });
}

export const debitGap = (month: Facts, D: number): number =>
  comparesSales(month) ? above(D - month.d, month.salesTolerance) : 0;

/** `barred` is what a month may not take of an earlier one's unclaimed credit. */
export function creditExcesses(months: Facts[], C: number[], barred = (_earlier: Facts, _month: Facts) => 0): number[] {
  const available = months.map(() => 0);
  return months.map((month, at) => {
    if (!comparesPurchases(month)) return 0;
    available[at] = Math.max(0, above(C[at] - month.c, month.purchaseTolerance) - month.beyondShare);
    let left = above(month.c - C[at], month.purchaseTolerance);
    for (const earlier of [at - 2, at - 1].filter((index) => index >= 0)) {
      const covered = Math.min(left, Math.max(0, available[earlier] - barred(months[earlier], month)));
      available[earlier] -= covered;
      left -= covered;
    }
    return above(left, month.purchaseTolerance);
  });
}
