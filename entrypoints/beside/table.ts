import type { PageTable } from '@/lib/contracts/shell';
import { displayedText, displayedTexts, isDisplayed, oneLine } from './displayed';

const ROW = 'tr, [role=row]';
/** A table's headings come before its rows, so a long one is not read to its end. */
const ROWS_SEARCHED = 300;
/** Enough for a report's own title. Further up, the page names whoever signed in. */
const TITLE_LENGTH = 300;
const GIROS_COUNT = /se\s+encontr\S+\s+(\d+)\s+giro\S*/gi;

/** Only to offer it: the server's readers decide what a table is. */
const HEADINGS: [PageTable['kind'], RegExp[]][] = [
  ['giros', [/folio\s*(del\s)?giro/i, /saldo/i]],
  ['fees', [/brutos?/i, /reten|ret\./i, /pagado|l[ií]quido/i]],
];

/** A row that holds a table is the page's layout. */
const isOwnRow = (row: Element) => row.children.length > 0 && !row.querySelector(ROW) && isDisplayed(row);

function findHeadings(rows: NodeListOf<Element>) {
  for (let at = 0; at < Math.min(rows.length, ROWS_SEARCHED); at++) {
    const row = rows.item(at);
    const text = row.children.length > 3 ? row.textContent : '';
    const [kind] = HEADINGS.find(([, words]) => words.every((word) => word.test(text))) ?? [];
    if (kind && isOwnRow(row)) return { kind, row, at };
  }
  return null;
}

const girosCounts = () =>
  /encontr\S+\s+\d+\s+giro/i.test(document.body.textContent)
    ? [...displayedText(document.body).matchAll(GIROS_COUNT)]
    : [];

const saysNoGiros = () => girosCounts().some(([, count]) => count === '0');

export const tableKind = (): PageTable['kind'] | null =>
  findHeadings(document.querySelectorAll(ROW))?.kind ?? (saysNoGiros() ? 'giros' : null);

const cellsOf = (row: Element): string[] =>
  [...row.children].filter(isDisplayed).flatMap((cell) => {
    const { colSpan = 1 } = cell as HTMLTableCellElement;
    return [displayedText(cell), ...Array<string>(colSpan - 1).fill('')];
  });

/** The table as a person would copy it, with the title above it. */
export function copyTable(): PageTable | null {
  const rows = document.querySelectorAll(ROW);
  const headings = findHeadings(rows);
  const counts = girosCounts().map(([sentence]) => oneLine(sentence));
  if (!headings) return saysNoGiros() ? { kind: 'giros', text: counts.join(' ') } : null;

  const table = headings.row.closest('table, [role=table], [role=grid]');
  const width = cellsOf(headings.row).length;
  // Headings that stay put while the rows scroll are a table of their own.
  const lines = [...rows].slice(headings.at).flatMap((row) => {
    const cells = isOwnRow(row) ? cellsOf(row) : [];
    return cells.length === width || (cells.length > 0 && table?.contains(row)) ? cells.join('\t') : [];
  });
  const above = oneLine([...displayedTexts(headings.row)].map(({ data }) => data).join(' '));
  const title = [above.replace(GIROS_COUNT, '').slice(-TITLE_LENGTH), ...counts].join(' ').replace(/[;,"]/g, ' ');
  // Headings alone may be a table that is still loading, unless the page says that there is nothing.
  return lines.length > 1 || counts.length > 0 ? { kind: headings.kind, text: [title, ...lines].join('\n') } : null;
}
