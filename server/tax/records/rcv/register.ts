import { FILE_KINDS } from '../../../../lib/domain/books.ts';
import type { ProblemLog } from '../../formats/problems.ts';
import { DateOrder } from '../../formats/table/dates.ts';
import type { Header } from '../../formats/table/header.ts';
import { CR, countOf, LF } from '../../formats/table/rows.ts';
import type { FileName } from '../../intake/file-name.ts';
import type { Found } from '../../intake/reading.ts';
import { CleanRowScanner } from './clean-row.ts';
import { DocumentCollector } from './document-collector.ts';
import type { Documents } from './documents.ts';
import { type RegisterLayout, registerLayout, Slot } from './layout.ts';
import { LenientRowReader } from './lenient-row.ts';
import { purchaseState } from './purchase-state.ts';
import { likeliestPeriod, noteOnMonth, refuseIfSwapped } from './register-month.ts';
import { RegisterRow } from './row.ts';

/** No document's row is shorter, so a file of empty lines cannot ask for more memory than a full one. */
const SHORTEST_ROW_BYTES = 12;
const MOST_UNLABELLED_TOTALS = 20;

/** A download that stopped inside the last row's total leaves a number, though not the right one. */
function endsInsideTotal({ header, columns }: RegisterLayout, cells: string[], { values }: RegisterRow): boolean {
  const unterminated = header.rows.position > header.rows.text.length;
  const lastIsTotal = cells.length === columns.total + 1 && cells.length < header.cells.length;
  return unterminated && lastIsTotal && (values[Slot.total] ?? 0) < (values[Slot.net] ?? 0);
}

function collect(layout: RegisterLayout, log: ProblemLog): { documents: Documents; unreadableRows: number } {
  const { rows } = layout.header;
  const lines = countOf(rows.text, LF) + countOf(rows.text, CR) + 1;
  const collector = new DocumentCollector(
    Math.min(lines, Math.ceil(rows.text.length / SHORTEST_ROW_BYTES)),
    layout.side,
    log,
  );
  const dates = new DateOrder();
  const scanner = new CleanRowScanner(layout, dates);
  const lenient = new LenientRowReader(layout, dates);
  const row = new RegisterRow();
  let unlabelled = 0;
  for (;;) {
    while (scanner.scan(row)) collector.add(row);
    const cells = rows.next();
    if (!cells) break;
    row.line = rows.line;
    const outcome = lenient.read(cells, row);
    if ('remark' in outcome && outcome.remark) log.add(row.line, outcome.remark);
    if (outcome.is === 'unreadable') collector.reject(row.line, outcome.message);
    else if (outcome.is === 'amounts' && (++unlabelled > MOST_UNLABELLED_TOTALS || !collector.isTotals(row)))
      collector.reject(row.line, 'La fila trae montos sin tipo, RUT ni folio, y no son la suma de las anteriores.');
    else if (outcome.is === 'document' && endsInsideTotal(layout, cells, row))
      collector.reject(row.line, 'El archivo termina a mitad de esta fila. Descárgalo de nuevo.');
    else if (outcome.is === 'document') collector.add(row);
  }
  dates.refuseIfMonthFirst();
  const documents = collector.finish();
  return { documents, unreadableRows: collector.unreadableRows };
}

/** The detail of sales, purchases or boletas. */
export function readRegister(header: Header, name: FileName, log: ProblemLog): Found {
  const layout = registerLayout(header, name);
  const { side } = layout;
  if (name.period && name.side && (name.side === 'purchases') !== (side === 'purchases'))
    log.add(header.line, `El nombre no corresponde a las columnas: se leyó como «${FILE_KINDS[side].label}».`);
  const { documents, unreadableRows } = collect(layout, log);

  const likeliest = name.period ?? likeliestPeriod(documents, side === 'purchases');
  if (name.period) refuseIfSwapped(documents, name.period);
  const note = likeliest && noteOnMonth(documents, likeliest, side === 'purchases');
  if (note) log.notes.push(note);
  const book = side === 'purchases' ? purchaseState(header, documents, name.purchaseState, log) : side;
  const onlyType = name.onlyType && documents.type.every((type) => type === name.onlyType) ? name.onlyType : null;
  const itemised = side === 'receipts' || layout.columns.otherTaxCode >= 0;
  return {
    kind: side,
    period: name.period ?? (name.rut && name.mentionedPeriod === likeliest ? likeliest : null),
    likeliestPeriod: likeliest ?? name.mentionedPeriod,
    documents: documents.count,
    content: { kind: 'register', book, onlyType, documents, itemised, unreadableRows },
  };
}
