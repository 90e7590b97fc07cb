// Each node that a content script holds lengthens the page's pauses for garbage collection.
// So a long table is read a few rows at a time and none is kept: the one under the pointer is read again.

const LONG_FROM = 200;
const ROWS_AT_ONCE = 25;

export const isLongTable = (body: Element | null): boolean =>
  body?.nodeName === 'TBODY' && body.children.item(LONG_FROM) !== null;

/** The rows as they were at the start, however the page moves them. The list touches none until it is asked for it. */
export function* rowsInBatches(body: Element): Generator<Element[]> {
  const rows = body.querySelectorAll(':scope > *');
  for (let from = 0; from < rows.length; from += ROWS_AT_ONCE)
    yield Array.from({ length: Math.min(ROWS_AT_ONCE, rows.length - from) }, (_, at) => rows.item(from + at));
}

export function longTableRowOf(element: Element): Element | null {
  const row = element.closest('tr');
  return !row?.parentElement || isLongTable(row.parentElement) ? row : longTableRowOf(row.parentElement);
}

// Each string that a content script takes from the page lengthens the page's next pause for garbage collection.
// So a row is read as one string, its markup, and only the cells that matter are ever touched.

/** A cell of nothing but text, or of one link or the like around it, not yet touched. */
export interface PlainCell {
  row: Element;
  index: number;
  text: string;
}

export type RowCells = (PlainCell | Element)[];

const CELL_MARKUP = /\s*<t[dh](?: [^<>]*)?>(.*?)<\/t[dh]>\s*/gsy;
const PLAIN_CONTENT = /^(?:\s*<(a|b|font|span|strong)(?: [^<>]*)?>([^<&]*)<\/\1>\s*|([^<&]*))$/;
const LONGEST_MARKUP = 20_000;

export const nthCell = (row: Element, index: number) =>
  row.querySelector<HTMLTableCellElement>(`:scope > :nth-child(${index + 1} of td, th)`) ?? undefined;

/** The element whose text a plain cell holds. */
export function holderOf({ row, index }: PlainCell): Element | undefined {
  const cell = nthCell(row, index);
  return cell?.firstElementChild ?? cell;
}

export const hasSpans = (row: Element | null): boolean => Boolean(row?.querySelector(':scope > [colspan]'));

/** Null for anything but a short row of cells with no table inside. */
export function cellsOf(row: Element): RowCells | null {
  if (row.nodeName !== 'TR' || row.querySelector('table')) return null;
  const markup = row.innerHTML;
  const contents = markup.length > LONGEST_MARKUP ? [] : [...markup.matchAll(CELL_MARKUP)];
  if (contents.length === 0 || contents.length !== row.childElementCount) return null;
  return contents.flatMap(([, content = ''], index) => {
    const [, , wrapped, bare] = PLAIN_CONTENT.exec(content) ?? [];
    const text = wrapped ?? bare;
    return text === undefined ? (nthCell(row, index) ?? []) : { row, index, text };
  });
}
