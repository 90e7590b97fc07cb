import { FILE_KINDS } from '../../../lib/domain/books.ts';
import { periodOf } from '../../../lib/domain/calendar-date.ts';
import { formatPeriod, type Period, periodYear } from '../../../lib/domain/period.ts';
import { formatRut, type Rut, rutBody } from '../../../lib/domain/rut.ts';
import type { TaxpayerProfile } from '../../../lib/domain/taxpayer-profile.ts';
import { baseName } from '../formats/problems.ts';
import { commonestPeriod } from '../records/fees/report.ts';
import { filesOf } from '../records/kinds.ts';
import type { RecordPart } from '../records/parts.ts';
import { countElsewhere, likeliestPeriod } from '../records/rcv/register-month.ts';
import type { FileReading } from './reading.ts';

export interface TaxpayerParts {
  rut: Rut;
  parts: RecordPart[];
  profile: Partial<TaxpayerProfile>;
}

export type PlacementFault = 'needs-rut' | 'needs-period' | 'contradiction' | 'no-records';

export type Placement =
  /** `otherRuts` are the taxpayers of an F29 table that were left out because one was asked for. */
  { ok: true; taxpayers: TaxpayerParts[]; otherRuts: Rut[] } | { ok: false; code: PlacementFault; message: string };

/** The taxpayers that a file names. */
export function rutsOf({ rut, content }: Pick<FileReading, 'rut' | 'content'>): Rut[] {
  if (rut) return [rut];
  if (content.kind === 'ruts' || content.kind === 'registry') return [];
  const { placed } = filesOf(content);
  return typeof placed === 'string' ? [] : placed.rutsIn(content);
}

/** A file's records by taxpayer. `given` stands in for what the file does not say; a RUT must also not contradict it. */
export function partsOf(reading: FileReading, given: { rut?: Rut | null; period?: Period | null } = {}): Placement {
  const { content, profile, mistypedRut, likeliestPeriod } = reading;
  const refuse = (code: PlacementFault, predicate: string): Placement => ({
    ok: false,
    code,
    message: `«${baseName(reading.fileName)}» ${predicate}`,
  });
  if (content.kind === 'ruts' || content.kind === 'registry')
    return refuse(
      'no-records',
      `es una ${FILE_KINDS[reading.kind].label.replace(/^./, (first) => first.toLowerCase())}: no trae registros de un contribuyente.`,
    );

  const named = rutsOf(reading);
  const claimed = named.length === 0 && mistypedRut ? [mistypedRut] : named;
  const asked = given.rut;
  if (asked && claimed.length > 0 && !claimed.some((rut) => rutBody(rut) === rutBody(asked)))
    return refuse(
      'contradiction',
      `es del RUT ${claimed.slice(0, 3).map(formatRut).join(', ')}, no del RUT ${formatRut(asked)}.`,
    );
  const owners = asked ? [asked] : named;
  if (owners.length === 0)
    return refuse(
      'needs-rut',
      mistypedRut
        ? `lleva en su nombre un RUT que no es válido (${formatRut(mistypedRut)}). Indica de qué contribuyente es.`
        : 'no dice de qué contribuyente es.',
    );

  const { placed } = filesOf(content);
  const period = reading.period ?? given.period;
  if (placed === 'month' && !period)
    return refuse(
      'needs-period',
      `no dice de qué mes es.${likeliestPeriod ? ` Parece de ${formatPeriod(likeliestPeriod)}.` : ''}`,
    );
  const parts =
    typeof placed === 'string'
      ? [[(placed === 'month' ? { ...content, period } : content) as RecordPart]]
      : placed.partsFor(content, owners, reading.problems);
  if (!Array.isArray(parts)) return refuse(parts.code, parts.predicate);
  return {
    ok: true,
    taxpayers: owners.map((rut, at) => ({ rut, parts: parts[at] ?? [], profile })),
    otherRuts: asked ? named.filter((rut) => rut !== asked) : [],
  };
}

/** The earliest month that the SII's own service accepts. */
const FIRST_RCV_MONTH = '2017-05';

/** Why no record can be of the month that a file is placed in. It follows the file's name. */
export function impossibleMonth(parts: readonly RecordPart[], thisMonth: Period): string | null {
  for (const part of parts) {
    if (!('period' in part) || !part.period) continue;
    const said = `es de ${formatPeriod(part.period)}`;
    if (part.kind === 'f22' && part.returns.length > 0 && periodYear(part.period) >= periodYear(thisMonth))
      return `trae un F22 por la renta de ${part.period}, un año que aún no termina. Revisa su año tributario.`;
    if (part.period > thisMonth) return `${said}, un mes que aún no empieza. Revisa su nombre o su período.`;
    if (part.period < FIRST_RCV_MONTH && (part.kind === 'register' || part.kind === 'summary'))
      return `${said}, antes de que existiera el Registro de Compras y Ventas. Revisa su nombre o su período.`;
  }
  return null;
}

/** Where none of a file's documents is of its month, the month that they suggest. */
export function monthOfMisdated({ kind }: FileReading, [part]: readonly RecordPart[]): Period | null {
  if (part?.kind === 'fees')
    return part.receipts.some(({ date }) => periodOf(date) === part.period) ? null : commonestPeriod(part.receipts);
  if (!part || !('documents' in part)) return null;
  const { documents, period } = part;
  const byReceipt = kind === 'purchases';
  return countElsewhere(documents, period, byReceipt) === documents.count
    ? likeliestPeriod(documents, byReceipt)
    : null;
}
