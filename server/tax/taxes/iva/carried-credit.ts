import { addMonths, type Period, periodMonth } from '../../../../lib/domain/period.ts';
import { type Line, valueIn } from '../../engine/form.ts';
import { indexationThousandths } from '../../engine/surcharges.ts';
import { derived } from '../../engine/tax-module.ts';
import type { Facts } from '../../facts/facts.ts';
import { f29 } from '../../forms/f29/lines.ts';
import { entryAt, type Parameters, utmOf } from '../../parameters/parameters.ts';
import { above, percentOf, scale } from '../../rounding.ts';

/** Credit carried out of the month before `into`, as it enters `into`: through UTM of two decimals (DL 825 art. 27). */
export function indexCarriedCredit(amount: number, into: Period, parameters: Parameters): number {
  if (amount === 0) return 0;
  const hundredthsOfUtm = scale(amount, 100, utmOf(into, parameters));
  return scale(hundredthsOfUtm, utmOf(addMonths(into, 1), parameters), 100);
}

/** A difference in a period's carried credit, or 0 where it is within a hundredth of a UTM. */
export const aboveCarriedTolerance = (difference: number, period: Period, parameters: Parameters): number =>
  difference > 0 ? above(difference, utmOf(addMonths(period, 1), parameters) / 100) : 0;

/** Before the UTM table begins there is no near value to stand in, and a guess would accuse an honest return. */
export const canIndexInto = (period: Period, { tables }: Parameters): boolean =>
  tables.utm.some(([month]) => month <= period);

export const knowsUtmInto = (period: Period, parameters: Parameters): boolean =>
  [period, addMonths(period, 1)].every((month) => entryAt(parameters, 'utm', month)[0] === month);

/** More than the UTM has ever moved in a month. */
const MOST_MONTHLY_PERCENT = 2.5;

/** What a return brings in above what it may. While the UTM is not known, a difference that it could explain is none. */
export function carriedExcess(claimed: number, allowed: number, period: Period, parameters: Parameters): number {
  const excess = aboveCarriedTolerance(claimed - allowed, period, parameters);
  return excess === 0 || knowsUtmInto(period, parameters)
    ? excess
    : above(excess, percentOf(allowed, MOST_MONTHLY_PERCENT));
}

/** Whether only that UTM would say if a return brought in too much. */
export const awaitsUtm = (claimed: number, allowed: number, period: Period, parameters: Parameters): boolean =>
  aboveCarriedTolerance(claimed - allowed, period, parameters) > carriedExcess(claimed, allowed, period, parameters);

/** A closing balance other than code 77, as it enters the next month. It never falls below its face value. */
export function balanceInto(
  { indexed, endsWithYear }: Line,
  left: number,
  into: Period,
  parameters: Parameters,
): number {
  if (left <= 0 || (endsWithYear && periodMonth(into) === 1)) return 0;
  if (indexed === 'ipc') return left + scale(left, indexationThousandths(into, addMonths(into, 1), parameters), 1000);
  return indexed === 'utm' ? Math.max(left, indexCarriedCredit(left, into, parameters)) : left;
}

/** The credit that the returns alone let a month bring in. */
export interface DeclaredCarry {
  /** What the month before declared that it carried out. */
  left: number;
  /** What earlier returns could have brought in, and did not. */
  spare: number;
  /** Both, indexed. */
  allowed: number;
}

/** By the period that it enters. It runs over consecutive filed returns. */
export const declaredCarries = derived(({ months }: Facts): ReadonlyMap<Period, DeclaredCarry> => {
  const carries = new Map<Period, DeclaredCarry>();
  for (const [index, { period, declared, parameters }] of months.entries()) {
    const next = addMonths(period, 1);
    if (!declared || !canIndexInto(next, parameters)) continue;
    // A UTM that the tables lack makes a result provisional only where a return is held against it.
    const following = months[index + 1];
    const into = following?.declared ? following.parameters : { tables: parameters.tables };
    const unused = (carries.get(period)?.allowed ?? 0) - valueIn(declared, f29.carriedIn);
    const [left, spare] = [valueIn(declared, f29.carriedOut), aboveCarriedTolerance(unused, period, parameters)];
    carries.set(next, { left, spare, allowed: indexCarriedCredit(left + spare, next, into) });
  }
  return carries;
});
