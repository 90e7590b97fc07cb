import { FILE_KINDS } from '../../../../lib/domain/books.ts';
import { formatPesos } from '../../../../lib/domain/pesos.ts';
import type { ProblemLog } from '../../formats/problems.ts';
import { Unreadable } from '../../formats/problems.ts';
import { DateOrder } from '../../formats/table/dates.ts';
import type { Header } from '../../formats/table/header.ts';
import { MOST_PESOS } from '../../formats/table/numbers.ts';
import { CR, countOf, LF } from '../../formats/table/rows.ts';
import type { FileName } from '../file-name.ts';
import type { Found } from '../kind.ts';
import type { RegisterPart } from '../parts.ts';
import { CleanRowScanner } from './clean-row.ts';
import { DocumentCollector } from './document-collector.ts';
import type { Documents } from './documents.ts';
import { type RegisterLayout, RegisterRow, registerLayout, Slot } from './layout.ts';
import { LeftOutRows } from './left-out.ts';
import { LenientRowReader } from './lenient-row.ts';
import { purchaseState } from './purchase-state.ts';
import { likeliestPeriod, noteOnMonth, refuseIfSwapped } from './register-month.ts';

/** No document's row is shorter, so a file of empty lines cannot ask for more memory than a full one. */
const SHORTEST_ROW_BYTES = 12;
const MOST_UNLABELLED_TOTALS = 20;
const MOST_PESOS_IN_A_MONTH = 10 * MOST_PESOS;

/** A download that stopped inside the last row's total leaves a number, though not the right one. */
function endsInsideTotal({ header, columns }: RegisterLayout, cells: string[], { values }: RegisterRow): boolean {
  const unterminated = header.rows.position > header.rows.text.length;
  const lastIsTotal = cells.length === columns.total + 1 && cells.length < header.cells.length;
  return unterminated && lastIsTotal && (values[Slot.total] ?? 0) < (values[Slot.net] ?? 0);
}

/** Each amount is within bounds by now. Their sum must be too, or years of such months would lose pesos when added. */
function refuseIfBeyondAnyTaxpayer({ count, exempt, net, vat, total }: Documents): void {
  let sum = 0;
  for (let row = 0; row < count; row++)
    sum += Math.max(
      Math.abs(total[row] as number),
      Math.abs(exempt[row] as number) + Math.abs(net[row] as number) + Math.abs(vat[row] as number),
    );
  if (sum >= MOST_PESOS_IN_A_MONTH)
    throw new Unreadable(
      'damaged',
      `suma más de ${formatPesos(MOST_PESOS_IN_A_MONTH)} en un mes, un monto que ningún contribuyente tiene. Revisa sus columnas de montos.`,
    );
}

function collect(layout: RegisterLayout, log: ProblemLog): { documents: Documents; unreadableRows: number } {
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
  let unlabelled = 0;
  for (;;) {
    while (scanner.scan(row)) collector.add(row);
    const cells = rows.next();
    if (!cells) break;
    row.line = rows.line;
    const outcome = lenient.read(cells, row);
    if ('remark' in outcome && outcome.remark) log.add(row.line, outcome.remark);
    if (outcome.is === 'unreadable') collector.reject(row.line, outcome.message);
    else if (outcome.is === 'left-out') {
      leftOut.add(outcome.reason, row.line);
      collector.setAside(row);
    } else if (outcome.is === 'amounts' && (++unlabelled > MOST_UNLABELLED_TOTALS || !collector.isTotals(row)))
      collector.reject(row.line, 'La fila trae montos sin tipo, RUT ni folio, y no son la suma de las anteriores.');
    else if (outcome.is === 'document' && endsInsideTotal(layout, cells, row))
      collector.reject(row.line, 'El archivo termina a mitad de esta fila. Descárgalo de nuevo.');
    else if (outcome.is === 'document') collector.add(row);
  }
  dates.refuseIfMonthFirst();
  const documents = collector.finish();
  refuseIfBeyondAnyTaxpayer(documents);
  log.notes.push(...leftOut.notes());
  return { documents, unreadableRows: collector.unreadableRows };
}

/** The detail of sales, purchases or boletas. */
export function readRegister(header: Header, name: FileName, log: ProblemLog): Found<Omit<RegisterPart, 'period'>> {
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
    rut: layout.own?.rut ?? null,
    period: name.period ?? (name.rut && name.mentionedPeriod === likeliest ? likeliest : null),
    likeliestPeriod: likeliest ?? name.mentionedPeriod,
    documents: documents.count,
    content: { kind: 'register', book, onlyType, documents, itemised, unreadableRows },
  };
}
