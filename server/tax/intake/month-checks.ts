import { formatPeriod, type Period } from '../../../lib/domain/period.ts';
import type { RecordPart } from '../records/kinds.ts';
import { countElsewhere, likeliestPeriod } from '../records/rcv/register-month.ts';
import type { FileReading } from './reading.ts';

/** The earliest month that the SII's own service accepts. */
const FIRST_RCV_MONTH = '2017-05';

/** Why no record can be of the month that a file is placed in. It follows the file's name. */
export function impossibleMonth(parts: readonly RecordPart[], thisMonth: Period): string | null {
  for (const part of parts) {
    if (!('period' in part) || !part.period) continue;
    const said = `es de ${formatPeriod(part.period)}`;
    if (part.period > thisMonth) return `${said}, un mes que aún no empieza. Revisa su nombre o su período.`;
    if (part.period < FIRST_RCV_MONTH && (part.kind === 'register' || part.kind === 'summary'))
      return `${said}, antes de que existiera el Registro de Compras y Ventas. Revisa su nombre o su período.`;
  }
  return null;
}

/** Where none of a register's documents is of its month, the month that they suggest. */
export function monthOfMisdated({ kind }: FileReading, [part]: readonly RecordPart[]): Period | null {
  if (part?.kind !== 'register') return null;
  const { documents, period } = part;
  const byReceipt = kind === 'purchases';
  return countElsewhere(documents, period, byReceipt) === documents.count
    ? likeliestPeriod(documents, byReceipt)
    : null;
}
