import { addMonths, type Period, toPeriod } from '../../../lib/domain/period.ts';
import { ipcOf, type Parameters } from '../parameters/parameters.ts';
import { scale, tenThousandths } from '../rounding.ts';

/** In thousandths: the IPC's rise from the month before a payment to November, never a fall (LIR arts. 75 and 95). */
export function yearEndFactor(paidIn: Period, year: number, parameters: Parameters): number {
  if (paidIn >= toPeriod(year, 12)) return 1000;
  const index = (month: Period) => tenThousandths(ipcOf(month, parameters));
  return Math.max(1000, scale(1000, index(toPeriod(year, 11)), index(addMonths(paidIn, -1))));
}

export const indexed = (pesos: number, factor: number): number => scale(pesos, factor, 1000);
