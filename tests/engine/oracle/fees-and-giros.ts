import { periodOf } from '../../../lib/domain/calendar-date.ts';
import { addMonths } from '../../../lib/domain/period.ts';
import { chargesOf, surcharged } from './charges.ts';
import type { Facts } from './facts.ts';
import { above, type Charges, type Giro, type Taxpayer } from './model.ts';
import { deadlineOf } from './tables.ts';

const same = (a: number, b: number) => Math.abs(a - b) <= 100;

/** By month, the fees withheld that are flagged as not handed over. */
export function feesUnpaid(months: Facts[]): number[] {
  const counts = (month?: Facts) => month?.state === 'filed' && month.fees !== undefined;
  const declared = (month: Facts) => month.code(151, 155);
  const open = months.map(() => 0);
  let waiting = 0;
  for (const [at, month] of months.entries()) {
    if (!counts(month) || same(declared(month), month.fees)) continue;
    open[at] = month.fees;
    waiting += declared(month);
    for (let oldest = 0; oldest <= at; oldest++) {
      const paid = Math.min(waiting, open[oldest]);
      open[oldest] -= paid;
      waiting -= paid;
    }
  }
  return months.map((month, at) => {
    if (month.state === 'missing') return above(month.fees ?? 0, 100);
    if (!counts(months[at + 1]) || !counts(months[at + 2])) return 0;
    const isLate = same(declared(month), months[at - 1]?.fees ?? 0) && same(declared(months[at + 1]), month.fees);
    return isLate ? 0 : above(open[at], 100);
  });
}

export const overdueGiros = ({ giros = [], asOf }: Taxpayer): Giro[] =>
  giros.filter(({ balance, dueOn }) => balance > 0 && dueOn < asOf);

export function giroCharges({ dueOn, balance }: Giro, asOf: string): Charges {
  if (`${Number(dueOn.slice(0, 4)) + 3}${dueOn.slice(4)}` < asOf) return chargesOf(() => 0);
  const charges = surcharged(balance, addMonths(periodOf(dueOn), -1), dueOn, asOf);
  return chargesOf((part) => (part === 'fines' ? 0 : charges[part]));
}

export const billsPostponed = (giro: Giro, { code, period }: Facts, { day20 }: Taxpayer): boolean =>
  code(755) > 0 && periodOf(giro.dueOn) === periodOf(deadlineOf(addMonths(period, 2), day20));
