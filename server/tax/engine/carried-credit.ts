import { addMonths, type Period } from '../../../lib/domain/period.ts';
import { above, scale } from '../rounding.ts';
import { type Parameters, utmOf } from './parameters/parameters.ts';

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
