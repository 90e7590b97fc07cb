import { FILE_KINDS } from '../../../../lib/domain/books.ts';
import { isCreditNote } from '../../../../lib/domain/document-types.ts';
import { formatPesos } from '../../../../lib/domain/pesos.ts';
import type { ProblemLog } from '../../formats/problems.ts';
import { Unreadable } from '../../formats/problems.ts';
import { DateOrder } from '../../formats/table/dates.ts';
import type { Header } from '../../formats/table/header.ts';
import {
  CUT_SHORT,
  headingKey,
  isFootnote,
  isLikeARow,
  isTotalsLabel,
  keysOf,
  lostCells,
  lostDigits,
  noteRemark,
  repeatsHeader,
  rutInTitle,
  titleOf,
} from '../../formats/table/header.ts';
import { MOST_PESOS_IN_A_FILE } from '../../formats/table/numbers.ts';
import { CR, countOf, LF } from '../../formats/table/rows.ts';
import type { FileName } from '../file-name.ts';
import { mentionedPeriod, sideNamedIn } from '../file-name.ts';
import type { FoundInTable } from '../kind.ts';
import type { DocumentsPart } from '../parts.ts';
import { CleanRowScanner } from './clean-row.ts';
import { DocumentCollector } from './document-collector.ts';
import type { Documents } from './documents.ts';
import { isRegisterHeading } from './headings.ts';
import {
  FIELDS,
  isRegisterHeader,
  type RegisterLayout,
  RegisterRow,
  registerLayout,
  Slot,
  sideOfHeadings,
} from './layout.ts';
import { LeftOutRows } from './left-out.ts';
import { LenientRowReader } from './lenient-row.ts';
import { purchaseState } from './purchase-state.ts';
import { likeliestPeriod, noteOnLaterMonths, noteOnMonth, refuseIfSwapped } from './register-month.ts';
import { isSummaryHeader } from './summary.ts';

/** No document's row is shorter, so a file of empty lines cannot ask for more memory than a full one. */
const SHORTEST_ROW_BYTES = 12;
const MOST_UNLABELLED_TOTALS = 20;
const RUT_OR_DAY = /\d ?- ?[\dk]$|\d[/-]\w+[/-]\d|^\d\d?\.\d\d?\.\d/i;

export const leftUnread = (line: number): string =>
  `y no se leyó. Guarda como un archivo aparte lo que sigue a la línea ${line - 1}.`;

/** A download that stopped inside its last cell leaves a number or a date, though not the right one. */
function endsInsideCell({ header, columns }: RegisterLayout, cells: string[], row: RegisterRow): boolean {
  const field = FIELDS.find((each) => columns[each] === cells.length - 1);
  if (!header.rows.unterminated || !field) return false;
  if (field === 'date') return /[/.-]20$/.test(cells.at(-1) ?? '');
  if (row.unreadAmounts === null || Slot[field] < Slot.exempt) return false;
  const [total = 0, net = 0, exempt = 0] = [row.values[Slot.total], row.values[Slot.net], row.values[Slot.exempt]];
  return field !== 'total' || lostDigits(total, net + exempt);
}

/** Every download of the SII's registers ends its header with the rate of the other taxes. */
const headerIsCut = ({ header: { rows, keys, line } }: RegisterLayout): boolean =>
  rows.unterminated &&
  rows.line === line &&
  (keys.includes('tipoventa') || keys.includes('tipocompra')
    ? !keys.some((key) => key.startsWith('tasa'))
    : !isRegisterHeading(keys.at(-1) ?? ''));

/** The side of another book that starts at this row, under its title or its own headings. Null if the row is this book's. */
function nextTable({ header, side }: RegisterLayout, cells: string[]): 'same-side' | 'other-side' | null {
  const filled = cells.filter(Boolean);
  if (repeatsHeader(header, cells) || isFootnote(cells.map((cell) => cell.replace(/^[*=_-]{2,}/, '')))) return null;
  const title = filled.length <= 3 && !isLikeARow(cells) ? headingKey(filled.join()) : '';
  const isTitle = /(^|(libro|registro|detalle)(de)?)(ventas|compras)/.test(title) && !/total|resumen/.test(title);
  if (!isTitle && (cells.some((cell) => /^[\d.,-]+$/.test(cell)) || !isRegisterHeader(keysOf(cells)))) return null;
  const named = isTitle ? sideNamedIn(filled.join().toUpperCase()) : sideOfHeadings(keysOf(cells));
  if (named && (named === 'purchases') !== (side === 'purchases')) return 'other-side';
  return isTitle ? null : 'same-side';
}

const opensSummary = (cells: string[]): boolean =>
  /^(cuadro)?resumen(general|(por|de)[a-z]*(tipo|documento|libro|mes|periodo)[a-z]*)?$/.test(
    headingKey(cells.join()),
  ) ||
  (cells.every((cell) => !/\d{3}/.test(cell)) && isSummaryHeader(keysOf(cells)));

/** Each amount is within bounds by now. Their sum must be too. */
function refuseIfBeyondAnyTaxpayer({ count, exempt, net, vat, total }: Documents): void {
  let sum = 0;
  for (let row = 0; row < count; row++)
    sum += Math.max(
      Math.abs(total[row] as number),
      Math.abs(exempt[row] as number) + Math.abs(net[row] as number) + Math.abs(vat[row] as number),
    );
  if (sum >= MOST_PESOS_IN_A_FILE)
    throw new Unreadable(
      'damaged',
      `suma más de ${formatPesos(MOST_PESOS_IN_A_FILE)} en un mes, un monto que ningún contribuyente tiene. Revisa sus columnas de montos.`,
    );
}

function collect(layout: RegisterLayout, log: ProblemLog) {
  const { rows } = layout.header;
  const lines = countOf(rows.text, LF) + countOf(rows.text, CR) + 1;
  const collector = new DocumentCollector(
    Math.min(lines, Math.ceil(rows.text.length / SHORTEST_ROW_BYTES)),
    layout,
    log,
  );
  const dates = new DateOrder();
  const scanner = new CleanRowScanner(layout, dates);
  const lenient = new LenientRowReader(layout, dates);
  const row = new RegisterRow();
  const leftOut = new LeftOutRows();
  let [unlabelled, summaryLine, unknownTypes] = [0, 0, 0];
  let totals: { line: number; values: Float64Array } | undefined;
  let otherBook: FoundInTable<unknown>['otherBook'];
  if (headerIsCut(layout)) collector.reject(rows.line, CUT_SHORT);
  for (;;) {
    while (scanner.scan(row)) collector.add(row);
    const { position, nextLine } = rows;
    const cells = rows.next();
    if (!cells) break;
    row.line = rows.line;
    const isSummary = summaryLine > 0 && !cells.some((cell) => RUT_OR_DAY.test(cell));
    if (!isSummary && lostCells(layout.header, cells) && !isFootnote(cells) && !cells.some(isTotalsLabel)) {
      collector.reject(row.line, CUT_SHORT);
      break;
    }
    const outcome = lenient.read(cells, row);
    if (outcome.is !== 'document' && layout.isOwnBook && opensSummary(cells)) {
      summaryLine ||= row.line;
      continue;
    }
    const next = outcome.is === 'document' ? null : nextTable(layout, cells);
    if (next === 'other-side') otherBook = { line: nextLine, position, text: rows.text };
    else if (next) collector.reject(row.line, `Aquí empieza una tabla con otras columnas, ${leftUnread(row.line)}`);
    if (next) break;
    if (isSummary && outcome.is !== 'document') continue;
    if (outcome.is === 'unreadable' && outcome.lacksType) unknownTypes++;
    if (outcome.is === 'other') noteRemark(cells, row.line, log);
    if (outcome.is === 'totals' && (row.values[Slot.total] as number) > (totals?.values[Slot.total] ?? 0))
      totals = { line: row.line, values: row.values.slice() };
    if ('remark' in outcome && outcome.remark) log.add(row.line, outcome.remark);
    if (outcome.is === 'unreadable') collector.reject(row.line, outcome.message);
    else if (outcome.is === 'left-out') {
      leftOut.add(outcome.reason, row.line);
      collector.setAside(row);
    } else if (outcome.is === 'amounts' && (++unlabelled > MOST_UNLABELLED_TOTALS || !collector.isTotals(row)))
      collector.reject(row.line, 'La fila trae montos sin tipo, RUT ni folio, y no son la suma de las anteriores.');
    else if (outcome.is === 'document' && endsInsideCell(layout, cells, row)) collector.reject(row.line, CUT_SHORT);
    else if (outcome.is === 'document') collector.add(row);
  }
  dates.refuseIfMonthFirst();
  if (totals && log.count === 0 && collector.fallsShortOf(totals.values))
    collector.reject(
      totals.line,
      'Esta fila de totales dice más de lo que suman los documentos: al archivo le faltan filas.',
    );
  if (summaryLine) log.notes.push(`El resumen que empieza en la línea ${summaryLine} no se sumó a los documentos.`);
  const documents = collector.finish();
  refuseIfBeyondAnyTaxpayer(documents);
  log.notes.push(...leftOut.notes());
  if (layout.isOwnBook && documents.count === 0 && unknownTypes > 0)
    throw new Unreadable(
      'unknown-kind',
      `usa códigos de tipo de documento que Sereno no conoce. Línea ${log.problems[0]?.line}: ${log.problems[0]?.message}`,
    );
  return {
    documents,
    otherBook,
    unreadableRows: collector.unreadableRows,
    teachable: layout.isOwnBook && unknownTypes > 0,
  };
}

/** The detail of sales, purchases or boletas. */
export function readRegister(
  header: Header,
  name: FileName,
  log: ProblemLog,
): FoundInTable<Omit<DocumentsPart, 'period'>> {
  const layout = registerLayout(header, name);
  const { side } = layout;
  if (name.side && (name.period || layout.isOwnBook) && (name.side === 'purchases') !== (side === 'purchases'))
    log.add(header.line, `El nombre no corresponde al contenido: se leyó como «${FILE_KINDS[side].label}».`);
  const { documents, unreadableRows, teachable, otherBook } = collect(layout, log);

  const likeliest = name.period ?? likeliestPeriod(documents, side === 'purchases');
  if (name.period) refuseIfSwapped(documents, name.period);
  const note =
    likeliest &&
    (layout.isOwnBook
      ? noteOnLaterMonths(documents, likeliest)
      : noteOnMonth(documents, likeliest, side === 'purchases'));
  if (note) log.notes.push(note);
  // A program's book has no tabs, unless its name says that it is one.
  const hasStates = side === 'purchases' && (!layout.isOwnBook || name.purchaseState);
  const book = hasStates ? purchaseState(header, documents, name.purchaseState, log) : side;
  const kind = layout.isOwnBook && book === side ? 'own-book' : 'register';
  // A file of credit notes alone is never a month's whole book.
  const sole = isCreditNote(layout.fixedType) ? layout.fixedType : name.onlyType;
  const onlyType = sole && documents.type.every((type) => type === sole) ? sole : null;
  const title = titleOf(header);
  const mentioned = [name.rut && name.mentionedPeriod, mentionedPeriod(title.toUpperCase())];
  const itemised = side === 'receipts' || layout.columns.otherTaxCode >= 0;
  return {
    kind: side,
    rut: layout.own?.rut ?? rutInTitle(title),
    period: name.period ?? (mentioned.includes(likeliest) ? likeliest : null),
    likeliestPeriod: likeliest ?? name.mentionedPeriod,
    documents: documents.count,
    teachable,
    otherBook,
    content: { kind, book, onlyType, documents, itemised, unreadableRows },
  };
}
