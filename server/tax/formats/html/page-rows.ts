import { Parser } from 'htmlparser2';
import { Unreadable } from '../problems.ts';
import { CELL_SEPARATOR } from '../table/header.ts';

const MOST_BYTES = 20 * 1024 * 1024;
/** The parser's cost for each tag grows with the tags left open. */
const MOST_OPEN_TAGS = 500;
const WIDEST_SPAN = 64;
const LONGEST_CELL = 1000;

const UNSEEN = new Set(['script', 'style', 'title', 'select']);
const BREAKS = new Set(['br', 'p', 'div']);

function cellText(raw: string): string {
  const text = raw
    .replace(/[\s\p{Cc}]+/gu, ' ')
    .trim()
    .slice(0, LONGEST_CELL);
  return text.includes('"') ? `"${text.replaceAll('"', '""')}"` : text;
}

/** A web page as a spreadsheet would open it: a line for each row of its tables, and for the text between them. */
export function pageRows(page: Buffer): { rows: Buffer; isCut: boolean } {
  if (page.length > MOST_BYTES) throw new Unreadable('too-large', 'es una página web de más de 20 MB.');
  const html = page.toString();
  const lines: string[] = [];
  let cells: string[] = [];
  let [text, span, open, unseen] = ['', 0, 0, 0];

  function endCell(): void {
    if (span > 0 || text.trim()) cells.push(cellText(text) + CELL_SEPARATOR.repeat(Math.max(0, span - 1)));
    [text, span] = ['', 0];
  }
  function endRow(): void {
    endCell();
    if (cells.length > 0) lines.push(cells.join(CELL_SEPARATOR));
    cells = [];
  }
  function atEdge(name: string): void {
    if (name === 'td' || name === 'th') endCell();
    else if (name === 'tr' || name === 'table') endRow();
    else if (BREAKS.has(name)) text += ' ';
  }

  new Parser({
    onopentag(name, { colspan }) {
      if (++open > MOST_OPEN_TAGS) throw new Unreadable('damaged', 'es una página web mal formada.');
      atEdge(name);
      if (UNSEEN.has(name)) unseen++;
      if (name === 'td' || name === 'th') span = Math.min(WIDEST_SPAN, Math.max(1, Number(colspan) || 1));
    },
    ontext(piece) {
      if (unseen === 0) text += piece;
    },
    onclosetag(name) {
      open--;
      if (UNSEEN.has(name)) unseen--;
      atEdge(name);
    },
  }).end(html);
  endRow();
  const ending = html.slice(Math.max(0, html.toLowerCase().lastIndexOf('<tr')));
  return { rows: Buffer.from(`${lines.join('\n')}\n`), isCut: !/<\/(table|body|html)/i.test(ending) };
}
