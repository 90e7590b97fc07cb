import { BOOK_LABELS, FILE_KIND_LABELS } from '../../lib/domain/books.ts';
import { formatDate } from '../../lib/domain/calendar-date.ts';
import { documentTypeName } from '../../lib/domain/document-types.ts';
import { formatPeriod, formatPeriodRuns } from '../../lib/domain/period.ts';
import { formatCount, formatInteger, formatPesos } from '../../lib/domain/pesos.ts';
import { formatRut } from '../../lib/domain/rut.ts';
import type { FileReading } from '../tax/intake/index.ts';
import { documentAt } from '../tax/records/rcv/document-rows.ts';
import type { Inspection, Totals } from './inspection.ts';

const COUNTED = { f29: 'Declaraciones', 'rut-list': 'RUT válidos', registry: 'Filas' } as Record<string, string>;

const amounts = ({ exempt, net, vat, total }: Totals): string =>
  `exento ${formatPesos(exempt)}, neto ${formatPesos(net)}, IVA ${formatPesos(vat)}, total ${formatPesos(total)}`;

function returnLines({ returns = [], notFiled = [], annotations }: Inspection, withRows: boolean): string[] {
  const lines = returns.flatMap(({ period, folio, filedOn, codes, doubt }) => {
    const facts = [folio && `folio ${folio}`, filedOn && `presentada el ${formatDate(filedOn)}`].filter(Boolean);
    const shown = withRows ? Object.keys(codes) : ['538', '537', '91'].filter((code) => code in codes);
    const values = shown.map(
      (code) =>
        `[${code}] ${Number.isInteger(codes[code]) ? formatInteger(codes[code] ?? 0) : String(codes[code]).replace('.', ',')}`,
    );
    return [
      `${[formatPeriod(period), ...facts].join(', ')}: ${values.join('  ')}`,
      ...(doubt ? [`  En duda: ${doubt}`] : []),
    ];
  });
  if (notFiled.length > 0) lines.push(`Sin declaración: ${formatPeriodRuns(notFiled)}`);
  return [
    ...lines,
    ...(annotations ?? []).map(({ title, text }) => `Anotación: ${[title, text].filter(Boolean).join('. ')}`),
  ];
}

function rowLines({ content }: FileReading, inspection: Inspection): string[] {
  if (content.kind === 'registry') return inspection.rows?.map((row) => Object.values(row).join(' | ')) ?? [];
  if (content.kind === 'ruts')
    return content.ruts.map(
      ({ rut, name, valid }) => `${valid ? formatRut(rut) : `${rut} (no válido)`}  ${name ?? ''}`,
    );
  if (content.kind === 'summary')
    return content.rows.map(
      (row) => `${documentTypeName(row.type)}: ${formatCount(row.count, 'documento')}, ${amounts(row)}`,
    );
  if (content.kind !== 'register') return [];
  return Array.from({ length: content.documents.count }, (_, index) => {
    const row = documentAt(content.documents, index);
    return `Línea ${row.line}: ${documentTypeName(row.type)} ${row.folio} del ${formatDate(row.date)}, ${formatRut(row.rut)} ${row.name}: ${amounts(row)}`;
  });
}

export function inspectionText(reading: FileReading, inspection: Inspection, withRows: boolean): string {
  const { kind, book, rut, period, likeliestPeriod, onlyType, profile, generatedOn, problemCount } = inspection;
  const otherState = book?.startsWith('purchases-') ? ` (${BOOK_LABELS[book].toLowerCase()})` : '';
  const likeliest = likeliestPeriod ? `; parece de ${formatPeriod(likeliestPeriod)}` : '';
  const facts = [
    `Tipo: ${FILE_KIND_LABELS[kind]}${otherState}${onlyType ? `, solo ${documentTypeName(onlyType).toLowerCase()}` : ''}`,
    (book || kind === 'f29') &&
      `Contribuyente: ${rut ? `${formatRut(rut)} ${profile.name ?? ''}` : 'el archivo no indica uno'}`,
    book && `Período: ${period ? formatPeriod(period) : `el archivo no lo dice${likeliest}`}`,
    generatedOn && `Generado el ${formatDate(generatedOn)}`,
    `${COUNTED[kind] ?? 'Documentos'}: ${formatInteger(inspection.documents)}`,
    book && `Totales: ${amounts(inspection.totals)}`,
    `Problemas: ${problemCount > 0 ? formatInteger(problemCount) : 'ninguno'}`,
    ...inspection.notes,
    ...returnLines(inspection, withRows),
    ...(withRows ? rowLines(reading, inspection) : []),
  ];
  // A name in a file must not be able to steer the terminal.
  return [reading.fileName, ...facts.flatMap((fact) => (fact ? `  ${fact}` : []))]
    .map((line) => line.replace(/\p{Cc}/gu, ' ').trimEnd())
    .join('\n');
}
