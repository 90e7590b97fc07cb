import { BOOK_LABELS, type Book, FILE_KINDS, fileLabel } from '../../lib/domain/books.ts';
import { formatDate } from '../../lib/domain/calendar-date.ts';
import { documentTypeName } from '../../lib/domain/document-types.ts';
import { formatPeriod } from '../../lib/domain/period.ts';
import { formatInteger } from '../../lib/domain/pesos.ts';
import { formatRut } from '../../lib/domain/rut.ts';
import { type Content, type FileReading, type ListedRut, type Problem, readRegistry } from '../tax/intake/index.ts';
import { noAmounts, type Shown } from '../tax/records/kind.ts';
import { filesOf } from '../tax/records/kinds.ts';

const MOST_REGISTRY_PROBLEMS = 1000;

const showRuts = (ruts: ListedRut[]): Shown => ({
  fields: { ruts: ruts.filter(({ valid }) => valid).map(({ rut }) => rut) },
  totals: null,
  rows: () => ruts.map(({ line: _, ...row }) => row),
  lines: (withRows) =>
    withRows
      ? ruts.map(({ rut, name, valid }) => `${valid ? formatRut(rut) : `${rut} (no válido)`}  ${name ?? ''}`)
      : [],
});

/** A bulk list's rows are read only when they are streamed. */
async function showRegistry({ list, text }: Content & { kind: 'registry' }, withRows: boolean): Promise<Shown> {
  const rows: object[] = [];
  const problems: Problem[] = [];
  let [documents, problemCount] = [0, 0];
  for await (const batch of readRegistry('', [text])) {
    documents += batch.rows.length;
    problemCount += batch.problems.length;
    if (withRows) for (const row of batch.rows) rows.push(row);
    problems.push(...batch.problems.slice(0, MOST_REGISTRY_PROBLEMS - problems.length));
  }
  return {
    fields: { list, documents, problems, problemCount },
    totals: null,
    rows: () => rows,
    lines: () => rows.map((row) => Object.values(row).join(' | ')),
  };
}

export async function shownOf({ content }: FileReading, withRows: boolean): Promise<Shown> {
  if (content.kind === 'registry') return showRegistry(content, withRows);
  return content.kind === 'ruts' ? showRuts(content.ruts) : filesOf(content).show(content);
}

/** What `sereno inspect --json` prints for one file. */
export function inspectionOf(reading: FileReading, shown: Shown, withRows: boolean) {
  const { kind, rut, period, likeliestPeriod, documents, content, profile, generatedOn } = reading;
  return {
    kind,
    book: 'book' in content ? content.book : null,
    rut,
    period,
    likeliestPeriod,
    onlyType: null as number | null,
    documents,
    totals: noAmounts(),
    profile,
    generatedOn,
    notes: reading.notes,
    problems: reading.problems,
    problemCount: reading.problemCount,
    ...shown.fields,
    ...(withRows && { rows: shown.rows() }),
  };
}

export type Inspection = ReturnType<typeof inspectionOf>;

export function inspectionText(reading: FileReading, inspection: Inspection, shown: Shown, withRows: boolean): string {
  const { kind, book, rut, period, likeliestPeriod, onlyType, profile, generatedOn, problemCount } = inspection;
  const { content } = reading;
  const placed = content.kind === 'ruts' || content.kind === 'registry' ? null : filesOf(content).placed;
  const [label, { counts }] = [fileLabel(kind, content.kind === 'own-book'), FILE_KINDS[kind]];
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
