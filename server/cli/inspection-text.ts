import { BOOK_LABELS, type Book, FILE_KINDS } from '../../lib/domain/books.ts';
import { formatDate } from '../../lib/domain/calendar-date.ts';
import { documentTypeName } from '../../lib/domain/document-types.ts';
import { formatPeriod } from '../../lib/domain/period.ts';
import { formatInteger } from '../../lib/domain/pesos.ts';
import { formatRut } from '../../lib/domain/rut.ts';
import type { FileReading } from '../tax/intake/index.ts';
import type { Shown } from '../tax/records/kind.ts';
import { filesOf } from '../tax/records/kinds.ts';
import type { Inspection } from './inspection.ts';

export function inspectionText(reading: FileReading, inspection: Inspection, shown: Shown, withRows: boolean): string {
  const { kind, book, rut, period, likeliestPeriod, onlyType, profile, generatedOn, problemCount } = inspection;
  const { content } = reading;
  const placed = content.kind === 'ruts' || content.kind === 'registry' ? null : filesOf(content).placed;
  const { label, counts } = FILE_KINDS[kind];
  const otherState = book?.startsWith('purchases-') ? ` (${BOOK_LABELS[book as Book].toLowerCase()})` : '';
  const likeliest = likeliestPeriod ? `; parece de ${formatPeriod(likeliestPeriod)}` : '';
  const facts = [
    `Tipo: ${label}${otherState}${onlyType ? `, solo ${documentTypeName(onlyType).toLowerCase()}` : ''}`,
    placed && `Contribuyente: ${rut ? `${formatRut(rut)} ${profile.name ?? ''}` : 'el archivo no indica uno'}`,
    placed === 'month' && `Período: ${period ? formatPeriod(period) : `el archivo no lo dice${likeliest}`}`,
    generatedOn && `Generado el ${formatDate(generatedOn)}`,
    `${counts[1].replace(/^./, (first) => first.toUpperCase())}: ${formatInteger(inspection.documents)}`,
    shown.totals && `Totales: ${shown.totals}`,
    `Problemas: ${problemCount > 0 ? formatInteger(problemCount) : 'ninguno'}`,
    ...inspection.notes,
    ...shown.lines(withRows),
  ];
  // A name in a file must not be able to steer the terminal.
  return [reading.fileName, ...facts.flatMap((fact) => (fact ? `  ${fact}` : []))]
    .map((line) => line.replace(/\p{Cc}/gu, ' ').trimEnd())
    .join('\n');
}
