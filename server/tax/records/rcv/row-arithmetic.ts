import { formatPesos } from '../../../../lib/domain/pesos.ts';
import type { Documents } from './documents.ts';
import * as layouts from './layout.ts';

const { Slot } = layouts;

/** Pesos lost by rounding each line of a document, and its total to the nearest coin. */
const SLACK = 10;
/** Only to tell whether a row's IVA is credible. Rules take the rate from the dated parameters. */
const USUAL_RATE = 0.19;

const EXEMPT_TYPES = new Set([32, 34, 38, 41, 101, 104, 106, 110, 111, 112]);
/** Their totals leave out retained IVA or a commission. */
const NETTED_TYPES = new Set([40, 43, 45, 46]);

export const bearsVat = (type: number): boolean => !EXEMPT_TYPES.has(type);

export const exceedsUsualVat = (net: number, vat: number): boolean =>
  Math.abs(vat) > Math.abs(net) * USUAL_RATE + SLACK;

/** True of nearly every row, which then needs no closer look. */
export function plainlyAddsUp(values: Float64Array): boolean {
  const net = values[Slot.net] as number;
  const vat =
    (values[Slot.vat] as number) + (values[Slot.nonRecoverableVat] as number) + (values[Slot.commonUseVat] as number);
  const gap =
    (values[Slot.total] as number) - (values[Slot.exempt] as number) - net - vat - (values[Slot.otherTax] as number);
  return gap <= SLACK && gap >= -SLACK && (vat !== 0 || net === 0);
}

export interface TotalFault {
  message: string;
  /** Whether its IVA or its net cannot be trusted, which makes the book partial. Otherwise something else is unlisted. */
  doubtful: boolean;
  /** False where it would stand as a 0, or is only somebody's typing. */
  kept: boolean;
}

/**
 * Issuers' totals are often odd: a utility adds last month's balance, a builder takes off a credit. So a total that
 * differs condemns a row only when its IVA does not fit its net either. `unread` is what the row's other columns add.
 */
export function totalFault(documents: Documents, row: number, unread: number, fromSii: boolean): TotalFault | null {
  const at = (column: keyof Documents): number => (documents[column] as Float64Array)[row] as number;
  const [type, exempt, net, total] = [at('type'), at('exempt'), at('net'), at('total')];
  const vat = at('vat') + at('nonRecoverableVat') + at('commonUseVat');
  const least = Math.abs(exempt + net + vat);
  const most = least + Math.abs(at('otherTaxes')) + unread;
  const credible = !bearsVat(type) || (least > 0 && Math.abs(vat - net * USUAL_RATE) <= SLACK + Math.abs(net) / 2000);
  const statedBySii = fromSii && net !== 0 && vat !== 0;
  const fault = (parts: number, doubtful: boolean): TotalFault => ({
    doubtful,
    kept: !doubtful || statedBySii,
    message: `Sus montos suman ${formatPesos(parts)}, pero su total es ${formatPesos(total)}. ${doubtful ? 'Revisa el neto, el IVA y el total.' : 'Se contó con su neto y su IVA: revisa si le falta un monto exento u otro impuesto.'}`,
  });
  const excess = Math.abs(total) - most;
  if (excess > SLACK) {
    // The SII spreads a document's other taxes over further rows, so those in hand set no ceiling on its total.
    if (statedBySii && at('otherTaxes') !== 0) return null;
    if (!credible) return fault(most, true);
    return fromSii && (excess <= most || !bearsVat(type)) ? null : fault(most, !fromSii && excess > most);
  }
  const netted = fromSii || (total === 0 && vat !== 0) || NETTED_TYPES.has(type) || at('retainedVat') !== 0;
  return !credible && !netted && Math.abs(total) < least - SLACK ? fault(least, true) : null;
}
