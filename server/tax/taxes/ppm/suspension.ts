import { f29, valueIn } from '../../forms/f29/lines.ts';
import type { TaxReturn } from '../../records/parts.ts';

/** A loss suspends it whole (Ley de la Renta art. 90); the tick box does too, unless it comes with a cap. */
export const suspendsPpm = (filed: TaxReturn): boolean =>
  valueIn(filed, f29.ppmLoss) !== 0 || (valueIn(filed, f29.ppmSuspended) !== 0 && valueIn(filed, f29.ppmCredit) === 0);
