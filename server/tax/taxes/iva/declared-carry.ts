import { addMonths, type Period } from '../../../../lib/domain/period.ts';
import { aboveCarriedTolerance, canIndexInto, indexCarriedCredit } from '../../engine/carried-credit.ts';
import type { Facts } from '../../engine/facts/facts.ts';
import { f29, valueIn } from '../../forms/f29/lines.ts';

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
export function declaredCarries({ months }: Facts): Map<Period, DeclaredCarry> {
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
}
