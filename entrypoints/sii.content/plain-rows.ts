// Each node that a content script touches lengthens the page's pauses for garbage collection.
// So a table's rows are read from their markup, and only the cells that matter are ever touched.

/** A cell of nothing but text, not yet touched. */
export interface PlainCell {
  row: Element;
  index: number;
  text: string;
}

const CELL_MARKUP = /\s*<t[dh](?: [^<>]*)?>(.*?)<\/t[dh]>\s*/gsy;
const LONGEST_MARKUP = 20_000;

export const nthCell = (row: Element, index: number) =>
  row.querySelector<HTMLTableCellElement>(`:scope > :nth-child(${index + 1} of td, th)`) ?? undefined;

export const hasSpans = (row: Element | null): boolean => Boolean(row?.querySelector(':scope > [colspan]'));

/** Null for anything but a short row of cells with no table inside. */
export function cellsOf(row: Element): (PlainCell | Element)[] | null {
  if (row.nodeName !== 'TR' || row.querySelector('table')) return null;
  const markup = row.innerHTML;
  const contents = markup.length > LONGEST_MARKUP ? [] : [...markup.matchAll(CELL_MARKUP)];
  if (contents.length === 0 || contents.length !== row.childElementCount) return null;
  return contents.flatMap(([, text = ''], index) =>
    /[<&]/.test(text) ? (nthCell(row, index) ?? []) : { row, index, text },
  );
}
