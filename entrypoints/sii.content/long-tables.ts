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
