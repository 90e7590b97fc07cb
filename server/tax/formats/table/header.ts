import { RowCursor } from './rows.ts';

/** Between the cells of a spreadsheet turned into text. */
export const CELL_SEPARATOR = '\x1f';
export const SEPARATORS = [';', '\t', ',', '|', CELL_SEPARATOR];

const MOST_TITLE_ROWS = 30;

/** As much of a text as it takes to tell its kind. */
export const headOf = (text: Buffer): Buffer => text.subarray(0, 256 * 1024);

/** A heading with no case, accents, spaces or punctuation: `Razón Social` is `razonsocial`. */
export const headingKey = (cell: string): string =>
  cell
    .normalize('NFKD')
    .toLowerCase()
    .replace(/[^a-z0-9]/g, '');

export interface Header {
  line: number;
  cells: string[];
  keys: string[];
  /** Set on the row after the header. */
  rows: RowCursor;
}

/** The first row, under any separator, that `recognises` takes for a header. Titles above it are skipped. */
export function findHeader(text: Buffer, recognises: (keys: string[], cells: string[]) => boolean): Header | null {
  const cursors = SEPARATORS.map((separator) => new RowCursor(headOf(text), separator));
  for (let row = 0; row <= MOST_TITLE_ROWS; row++) {
    const matches = cursors.flatMap((rows) => {
      const cells = rows.next() ?? [];
      const keys = cells.map(headingKey);
      return recognises(keys, cells) ? [{ line: rows.line, cells, keys, rows }] : [];
    });
    const [widest] = matches.sort((a, b) => b.cells.length - a.cells.length);
    if (!widest) continue;
    widest.rows.text = text;
    widest.rows.width = widest.cells.length;
    return widest;
  }
  return null;
}

export type Columns<Field extends string> = Record<Field, number>;

/** Each field's column by the first of its headings that is there, or -1. */
export function columnsOf<Field extends string>(
  headings: Record<Field, readonly string[]>,
  keys: readonly string[],
): Columns<Field> {
  const columns = Object.entries<readonly string[]>(headings).map(([field, names]) => [
    field,
    keys.indexOf(names.find((name) => keys.includes(name)) ?? '?'),
  ]);
  return Object.fromEntries(columns);
}

/** Pasting files together repeats their header. */
export const repeatsHeader = (header: Header, cells: readonly string[]): boolean =>
  header.keys.every((key, column) => key === headingKey(cells[column] ?? ''));

export const isTotalsLabel = (cell: string): boolean =>
  /^((sub|gran)?total(es)?(general(es)?|de.*|mes|periodo|ventas|compras|documentos|\d*)|suma(s|toria|total)?|(grand)?totals?)$/.test(
    headingKey(cell),
  );

/** A remark under a table, alone on its row, or a rule drawn across it. */
export function isFootnote(cells: readonly string[]): boolean {
  const filled = cells.filter(Boolean);
  if (filled.every((cell) => /^[-=_*:]+$/.test(cell))) return true;
  return (
    filled.length === 1 &&
    /^(# |\*|[-=_`]{3}|(fuente|notas?|obs|observaci\S+|generado|descargado|exportado|elaborado|p[aá]gina|fin|source|notes?|generated|exported)\b)/i.test(
      filled[0] ?? '',
    )
  );
}
