import { LRUCache } from 'lru-cache';
import { RUT_DASHES, type Rut, readRut } from '../../../../lib/domain/rut.ts';
import { type ProblemLog, quoted } from '../problems.ts';
import { RowCursor } from './rows.ts';

/** Between the cells of a spreadsheet turned into text. */
export const CELL_SEPARATOR = '\x1f';
export const SEPARATORS = [';', '\t', ',', '|', CELL_SEPARATOR];

export const MOST_TITLE_ROWS = 30;
const MOST_LISTED_HEADINGS = 12;

/** As much of a text as it takes to tell its kind. */
export const headOf = (text: Buffer): Buffer => text.subarray(0, 256 * 1024);

/** The accented words by which headings and cells are known. A file in another code page garbles just that letter. */
const ACCENTED_WORDS =
  'ión razón códig electrónic períod crédit débit común númer raíz raíc guía dígit términ líquid año económic días'
    .split(' ')
    .map((word) => [new RegExp(word.replace(/[^a-z]/, '[^ -~]{1,4}'), 'g'), word] as const);

/** A heading with no case, accents, spaces or punctuation: `Razón Social` is `razonsocial`. */
export function headingKey(cell: string): string {
  let text = cell.toLowerCase();
  if (/[^ -~]/.test(text)) {
    for (const [garbled, word] of ACCENTED_WORDS) text = text.replace(garbled, word);
    text = text.replace(/(?![áéíóúüñº])[\u0080-\u00ff]/g, '').normalize('NFKD');
  }
  return text.replace(/[^a-z0-9]/g, '');
}

/** Works once for each row of headings: a firm's thousands of files share a handful. Its results must not be changed. */
export function perHeadings<Result>(work: (headings: string[]) => Result): (headings: string[]) => Result {
  const known = new LRUCache<string, { result: Result }, string[]>({
    max: 64,
    memoMethod: (_row, _stale, { context }) => ({ result: work(context) }),
  });
  return (headings) => known.memo(headings.join('\n'), { context: headings }).result;
}

export const keysOf = perHeadings((cells) => cells.map(headingKey));

export interface Header {
  line: number;
  cells: string[];
  keys: string[];
  /** Set on the row after the header. */
  rows: RowCursor;
}

/** The first row, under any separator, that `recognises` takes for a header. Titles above it are skipped. */
export function findHeader(
  text: Buffer,
  recognises: (keys: string[], cells: string[]) => boolean,
  mostTitleRows = MOST_TITLE_ROWS,
): Header | null {
  const head = headOf(text);
  const present = SEPARATORS.filter((separator, index) => index === 0 || head.includes(separator));
  const cursors = present.map((separator) => new RowCursor(head, separator));
  for (let row = 0; row <= mostTitleRows && cursors.some(({ position }) => position < head.length); row++) {
    const readings = cursors.map((rows) => ({ rows, cells: rows.next() ?? [] }));
    for (const { rows, cells } of readings.sort((a, b) => b.cells.length - a.cells.length)) {
      const keys = keysOf(cells);
      if (!recognises(keys, cells)) continue;
      rows.text = text;
      rows.width = cells.length;
      return { line: rows.line, cells, keys, rows };
    }
  }
  return null;
}

/** The rows that come next, leaving the cursor where it is. */
export function rowsAhead({ rows }: Pick<Header, 'rows'>, most: number): string[][] {
  const ahead = rows.copy();
  return Array.from({ length: most }, () => ahead.next()).filter((cells) => cells !== null);
}

/** Whether a column's numbers each follow the one above, as a row counter's do. */
export const runsInOrder = (rows: readonly string[][], column: number): boolean =>
  rows.every((cells, at) => Number(cells[column]) === Number(rows[0]?.[column]) + at);

export type Columns<Field extends string> = Record<Field, number>;

/** Each field's column by the first of its headings that is there, or -1. */
export function columnsOf<Field extends string>(
  headings: Record<Field, readonly string[]>,
  keys: readonly string[],
): Columns<Field> {
  const places = new Map<string, number>();
  for (const [column, key] of keys.entries()) if (!places.has(key)) places.set(key, column);
  const columns: Record<string, unknown> = { ...headings };
  for (const field in headings) {
    const heading = headings[field].find((name) => places.has(name));
    columns[field] = heading === undefined ? -1 : places.get(heading);
  }
  return columns as Columns<Field>;
}

/** A few headings, for a message. */
const listedHeadings = (cells: readonly string[]): string =>
  cells.slice(0, MOST_LISTED_HEADINGS).map(quoted).join(', ') +
  (cells.length > MOST_LISTED_HEADINGS ? ` y ${cells.length - MOST_LISTED_HEADINGS} más` : '');

/** Says which of a row's headings are known, so that whoever reads it can rename the others. */
export function headingsVerdict(cells: readonly string[], isKnown: (key: string) => boolean): string {
  const filled = cells.filter(Boolean);
  const known = filled.filter((cell) => isKnown(headingKey(cell)));
  const unknown = filled.filter((cell) => !known.includes(cell));
  return [
    known.length > 0 && `Columnas reconocidas: ${listedHeadings(known)}.`,
    unknown.length > 0 && `No reconocidas: ${listedHeadings(unknown)}.`,
  ]
    .filter(Boolean)
    .join(' ');
}

/** Pasting files together repeats their header. */
export const repeatsHeader = (header: Header, cells: readonly string[]): boolean =>
  header.keys.every((key, column) => key === headingKey(cells[column] ?? ''));

export const isTotalsLabel = (cell: string): boolean =>
  /^((sub|gran)?total(es)?(general(es)?|de.*|mes|periodo|ventas|compras|documentos|\d*)|suma(s|toria|total)?|(grand)?totals?)$/.test(
    headingKey(cell),
  );

const REMARK =
  /^(# |\*|[-=_`]{3}|(fuente|notas?(?! de\b| d$|$| cr[eé]d| d[eé]b)|obs|observaci\S+|generado|descargado|exportado|elaborado|p[aá]gina|fin|source|notes?|generated|exported)\b)/i;

/** What a report of an empty month has for rows. */
export const saysNoData = (cell: string): boolean =>
  /^(sin|nohay|noexisten?|noseencontraron|no(se)?registran?)(datos|movimientos?|registros|documentos|boletas)/.test(
    headingKey(cell),
  );

/** A remark under a table, alone on its row, or a rule drawn across it. */
export function isFootnote(cells: readonly string[]): boolean {
  const filled = cells.filter(Boolean);
  if (filled.every((cell) => /^[-=_*:]+$/.test(cell))) return true;
  return filled.length === 1 && !isLikeARow(filled) && (REMARK.test(filled[0] ?? '') || saysNoData(filled[0] ?? ''));
}

const MOST_NOTES = 10;

/** A remark is not read, so one that holds a RUT or pesos is pointed out. */
export function noteRemark(cells: readonly string[], line: number, { notes }: ProblemLog): void {
  if (notes.length < MOST_NOTES && isFootnote(cells) && /\$ ?\d|\d\.\d{3}\.\d{3}|\d{7}-[\dk]\b/i.test(cells.join()))
    notes.push(`La línea ${line} trae un RUT o un monto, pero se tomó como una nota y no se contó.`);
}

const LONGEST_TITLE = 4000;
const LABELLED_RUT = new RegExp(`\\bRUT\\b\\W{0,4}([\\d.]{5,12} ?[${RUT_DASHES}] ?[\\dK])`, 'i');

function* rowsFromTop({ rows }: Header): Generator<{ line: number; cells: string[] }> {
  const cursor = new RowCursor(rows.text, String.fromCharCode(rows.separator));
  cursor.width = rows.width;
  for (const cells of cursor) yield { line: cursor.line, cells };
}

export function rowsAbove(header: Header): { line: number; cells: string[] }[] {
  const above = [];
  for (const row of header.line > 1 ? rowsFromTop(header) : []) {
    if (row.line >= header.line) break;
    above.push(row);
  }
  return above;
}

/** All the text above a table's header, as one line. */
export const titleOf = (header: Header): string =>
  rowsAbove(header)
    .map(({ cells }) => ` ${cells.join(' ')}`)
    .join('')
    .replace(/[\s"]+/g, ' ')
    .slice(-LONGEST_TITLE);

/** The valid RUT that follows the word `RUT`. */
export function rutInTitle(title: string): Rut | null {
  const reading = readRut(LABELLED_RUT.exec(title)?.[1] ?? '');
  return reading.ok ? reading.rut : null;
}

const RUT_OR_DATE = new RegExp(String.raw`[\d.]{5,12} ?[${RUT_DASHES}] ?[\dk]\b|\d{1,4}[/-]\d{1,2}[/-]\d{2,4}`, 'gi');
const AMOUNT = /\$ ?\d|\d\.\d{3}\b|\b(?!20\d{4}\b)\d{5}/;

/** A title names a RUT or a date, and a document has two of those and an amount. */
export function isLikeARow(cells: readonly string[]): boolean {
  const pieces = cells.join(';').slice(0, LONGEST_TITLE).split(RUT_OR_DATE);
  return pieces.length > 2 && pieces.some((piece) => AMOUNT.test(piece.replace(/\b(ley|fono|tel\S*)\W+[\d. ]+/gi, '')));
}

export const CUT_SHORT = 'El archivo termina a mitad de esta fila. Descárgalo de nuevo.';
const ROWS_COMPARED = 200;

/** Whether the text stops inside the row just read. Some programs drop a row's last empty cells, as its others then show. */
export function lostCells(header: Header, cells: readonly string[]): boolean {
  if (!header.rows.unterminated || cells.length > header.cells.findLastIndex(Boolean)) return false;
  for (const { line, cells: earlier } of rowsFromTop(header)) {
    if (line >= Math.min(header.rows.line, header.line + ROWS_COMPARED)) break;
    const isData = line > header.line && earlier.filter((cell) => /\d/.test(cell)).length > 2;
    if (isData && earlier.length <= cells.length && cells.at(-1) !== '' && !earlier.some(isTotalsLabel)) return false;
  }
  return true;
}

/** Whether a text's last number is what is left of `expected` without its last digits. */
export const lostDigits = (read: number, expected: number): boolean => Math.abs(read) * 5 < Math.abs(expected);
