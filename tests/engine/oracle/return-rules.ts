import { periodOf } from '../../../lib/domain/calendar-date.ts';
import { chargesOf, surcharged } from './charges.ts';
import { type Facts, isInDoubt } from './facts.ts';
import { ADVANCE, above, type Charges, ILA, scaled, sum, taxOn } from './model.ts';
import { aboveCarried, day28Of, indexInto, lookUp, overCarried } from './tables.ts';

export function lateFiling({ returns, period, deadline }: Facts, asOf: string): Charges {
  const original = returns.find((each) => !each.originalFiledOn);
  if (!original || isInDoubt(original) || original.codes[93] > 0) return chargesOf(() => 0);
  const filedOn = returns.find((each) => each.originalFiledOn)?.originalFiledOn ?? original.filedOn;
  const payable = original.codes[91] ?? 0;
  if (payable === 0)
    return chargesOf((part) => (part === 'fines' && filedOn > day28Of(period) ? lookUp('utm', periodOf(asOf)) : 0));
  const isKnownOriginal = returns.some((each) => each.originalFiledOn === original.filedOn);
  const charges = surcharged(isKnownOriginal ? payable : 0, period, deadline, filedOn);
  return chargesOf((part) => (part === 'tax' ? 0 : charges[part]));
}

export const trainingExcess = ({ code }: Facts): number => above(code(723) - code(62), 100);

export function arithmeticError({ code }: Facts): number {
  const net = code(538) - code(537);
  return above(Math.max(net - code(89, 755), code(77) - Math.max(0, -net), code(723) - code(62)), 100);
}

export function retentionUnpaid({ purchases, code, purchaseTolerance }: Facts): number {
  const retained = sum(purchases, (doc) => (doc.type === 46 ? doc.retainedVat : 0));
  return retained && above(retained - (code(39, 554) - code(736)), purchaseTolerance);
}

export const ppmShortfall = ({ code }: Facts): number =>
  code(30) || (code(750) && !code(68))
    ? 0
    : above(scaled(code(563), Math.round(code(115) * 1000), 100_000) - code(68) - code(62), 100);

export const advanceUnpaid = ({ hasSales, sales, code, salesTolerance }: Facts): number =>
  hasSales && taxOn(sales, ...ADVANCE) ? above(taxOn(sales, ...ADVANCE) - code(555), salesTolerance) : 0;

export const ilaUndeclared = ({ hasSales, sales, code, salesTolerance }: Facts): number =>
  hasSales && taxOn(sales, ...ILA) ? above(taxOn(sales, ...ILA) - code(602), salesTolerance) : 0;

export function ilaOwed(month: Facts): number {
  if (month.state === 'missing' && !month.hasPurchases) return 0;
  const unclaimed = Math.max(0, (month.hasPurchases ? taxOn(month.purchases, ...ILA) : 0) - month.code(603));
  return Math.max(0, ilaUndeclared(month) - unclaimed - month.code(507));
}

export function commonUseExcess({ c, C, commonUse, beyondShare, purchaseTolerance, shareInDoubt }: Facts): number {
  if (shareInDoubt) return 0;
  const claimed = Math.min(commonUse, Math.max(0, c - (C - commonUse)));
  return above(claimed - (commonUse - beyondShare), purchaseTolerance);
}

export function carryOverstatements(months: Facts[]): number[] {
  let spare = 0;
  return months.map(({ state, period, code }, at) => {
    const before = months[at - 1];
    if (state !== 'filed' || before?.state !== 'filed') {
      spare = 0;
      return 0;
    }
    const allowed = indexInto(period, before.code(77) + spare);
    spare = aboveCarried(allowed - code(504), period);
    return overCarried(code(504), allowed, period);
  });
}

export function unfiledPpm(months: Facts[], at: number): number {
  const { state, hasSales, allSales } = months[at];
  const rate =
    months
      .slice(0, at)
      .findLast(({ code }) => code(115) > 0)
      ?.code(115) ?? 0;
  return state === 'missing' && hasSales ? above(scaled(allSales, Math.round(rate * 1000), 100_000), 100) : 0;
}

export function lateDebit({ movedOut, code, period, deadline }: Facts, next?: Facts): Charges {
  const paidLate = code(755) > 0 ? 0 : above(movedOut - code(77), 100);
  const first = next?.returns.find((each) => !isInDoubt(each) && each.codes[538] >= next.code(538) - 100);
  const charges = surcharged(paidLate, period, deadline, first?.filedOn ?? deadline);
  return chargesOf((part) => (part === 'tax' ? 0 : charges[part]));
}
