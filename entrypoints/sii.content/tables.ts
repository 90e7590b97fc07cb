import { checkDigitOf, RUT_DASHES } from '@/lib/domain/rut';
import { plain } from './joints';
import { type Label, labelNaming } from './labels';
import { hasSpans, nthCell, type RowCells } from './plain-rows';

type Cell = HTMLTableCellElement;

const NAME_HEADER = /raz[oó]n social|nombre|^(?:contribuyente|proveedor|cliente|emisor|receptor|empresa)$/i;
const SPLIT_RUT = new RegExp(`(\\d[\\d.]{4,})[ ${RUT_DASHES}]*\\|[ |${RUT_DASHES}]*([\\dk])(?:\\||$)`, 'i');
const LONGEST_HEADER = 60;
const ROWS_COMPARED = 12;

const textOf = (cell: Element | null | undefined) => plain(cell?.textContent ?? '');

function columnOf(cell: Cell): number {
  if (!hasSpans(cell.parentElement)) return cell.cellIndex;
  let column = 0;
  for (let left = cell.previousElementSibling; left; left = left.previousElementSibling)
    column += (left as Cell).colSpan ?? 0;
  return column;
}

function cellAt(row: Element | null, column: number): Cell | undefined {
  if (row && !hasSpans(row)) return nthCell(row, column);
  let next = 0;
  for (const cell of (row as HTMLTableRowElement | null)?.cells ?? []) {
    next += cell.colSpan;
    if (next > column) return cell;
  }
  return undefined;
}

/** The lowest header above each column. Older pages have no `thead`, only a first row of words. */
function readHeaders(table: HTMLTableElement): string[] {
  const first = table.querySelector('tr');
  const isWords = first && !first.querySelector('table') && !/\d{3}/.test(first.textContent ?? '');
  const rows = table.tHead ? [...table.tHead.rows] : isWords ? [first] : [];
  const headers: string[] = [];
  const takenUntil: number[] = [];
  for (const [rowIndex, row] of rows.entries()) {
    let column = 0;
    for (const cell of row.cells) {
      while ((takenUntil[column] ?? 0) > rowIndex) column += 1;
      const text = textOf(cell);
      for (const end = column + cell.colSpan; column < end; column += 1) {
        if (text && text.length <= LONGEST_HEADER) headers[column] = text;
        takenUntil[column] = rowIndex + cell.rowSpan;
      }
    }
  }
  return headers;
}

/** Most rows that hold a number and then a lone digit at this column must hold a valid RUT there. */
function splitsRuts(cell: Cell, column: number): boolean {
  let balance = 0;
  let row = cell.parentElement?.parentElement?.firstElementChild ?? null;
  for (let seen = 0; row && seen < ROWS_COMPARED; row = row.nextElementSibling, seen += 1) {
    const body = cellAt(row, column);
    const next = body?.nextElementSibling;
    if (!/\d{3}/.test(textOf(body))) continue;
    const [, digits, digit] = SPLIT_RUT.exec([body, next, next?.nextElementSibling].map(textOf).join('|')) ?? [];
    if (digits && digit) balance += checkDigitOf(Number(digits.replaceAll('.', ''))) === digit.toUpperCase() ? 1 : -1;
  }
  return balance >= 0;
}

export interface Column {
  label: Label;
  splitsRuts(): boolean;
  /** Undefined where no header says which column holds the names. */
  nameInRow(row: Element | null, cells: RowCells | undefined): string | undefined;
}

/** With a name for each RUT ("emisor", "receptor") they pair off in order. Otherwise it is the next one to the right. */
function nameColumnFor(column: number, headers: string[]): number | undefined {
  const columnsWhere = (test: (header: string) => boolean) => headers.flatMap((text, at) => (test(text) ? [at] : []));
  const ruts = columnsWhere((header) => labelNaming(header) === 'rut');
  const names = columnsWhere((header) => NAME_HEADER.test(header) && labelNaming(header) !== 'rut');
  const rank = ruts.indexOf(column);
  if (rank < 0) return undefined;
  if (ruts.length === names.length) return names[rank];
  return names.find((name) => name > column && name < (ruts[rank + 1] ?? headers.length));
}

function describeColumn(cell: Cell, column: number, headers: string[]): Column {
  const nameColumn = nameColumnFor(column, headers);
  let splits: boolean | undefined;
  return {
    label: labelNaming(headers[column] ?? ''),
    splitsRuts() {
      splits ??= /^d\.?v|^d[ií]g/i.test(headers[column + 1] ?? '') || splitsRuts(cell, column);
      return splits;
    },
    nameInRow(row, cells) {
      if (nameColumn === undefined) return undefined;
      const read = hasSpans(row) ? undefined : cells?.[nameColumn];
      return !read || read instanceof Element ? textOf(cellAt(row, nameColumn)) : read.text;
    },
  };
}

/** Of a row taken out of the page before it was read. Its header might have said Folio, so it waits for the next reading. */
const LOST_COLUMN: Column = { label: 'other', splitsRuts: () => false, nameInRow: () => undefined };

export type ColumnReader = (cell: Cell) => Column | undefined;

/** Describes each column once, however many rows it has. Make a new one for each reading of the page. */
export function createColumnReader(): ColumnReader {
  const tables = new Map<Element | null | undefined, { headers: string[]; columns: Column[] }>();
  return (cell) => {
    const [table, section] = [cell.closest('table'), cell.parentElement?.parentElement];
    // The page may have taken the section out of its table since the reading began.
    const known = tables.get(table ?? section) ?? (table && { headers: readHeaders(table), columns: [] });
    if (!known) return cell.isConnected ? undefined : LOST_COLUMN;
    for (const key of [table, section]) if (key) tables.set(key, known);
    const column = columnOf(cell);
    known.columns[column] ??= describeColumn(cell, column, known.headers);
    return known.columns[column];
  };
}
