import type { LayoutPreview, TaughtLayout } from '../../../lib/contracts/layouts.ts';
import { fileLabel } from '../../../lib/domain/books.ts';
import { EVERY_ROW, LAYOUT_FIELDS, type LayoutField } from '../../../lib/domain/layouts.ts';
import { isPdf, isWorkbook, toUtf8 } from '../formats/bytes.ts';
import { isWebPage, openingOf } from '../formats/foreign-files.ts';
import { Unreadable } from '../formats/problems.ts';
import {
  findHeader,
  type Header,
  isLikeARow,
  isTotalsLabel,
  repeatsHeader,
  rowsAhead,
} from '../formats/table/header.ts';
import { readFileName } from '../records/file-name.ts';
import { filesOf } from '../records/kinds.ts';
import { isNoTaxDocument, isSiiType, readDocumentType, sectionTitle } from '../records/rcv/codes.ts';
import { columnsByContent, layoutTaught, sideOfHeadings, titlesAtTop } from '../records/rcv/layout.ts';
import { readFile } from './read-file.ts';
import { likeliestHeader, unwrapped } from './read-table.ts';

const REQUIRED: LayoutField[] = ['folio', 'date', 'rut', 'net', 'vat', 'total'];
const SHOWN_ROWS = 5;
const MOST_CODES = 100;
const MOST_COLUMNS = 300;
const LONGEST_CELL = 200;

async function textsOf(bytes: Uint8Array): Promise<Buffer[]> {
  if (isWorkbook(bytes))
    return (await (await import('../formats/table/spreadsheet.ts')).readSheets(bytes)).map(({ text }) => text);
  const text = toUtf8(bytes);
  if (isWebPage(openingOf(text))) return [(await import('../formats/html/page-rows.ts')).pageRows(text).rows];
  return [unwrapped(text) ?? text];
}

const isData = (header: Header, cells: string[]): boolean =>
  cells.filter(Boolean).length > 4 && !isTotalsLabel(cells.find(Boolean) ?? '') && !repeatsHeader(header, cells);

const firstRows = (header: Header): string[][] =>
  rowsAhead(header, 4 * SHOWN_ROWS)
    .filter((cells) => isData(header, cells))
    .slice(0, SHOWN_ROWS);

/** The header of a file's first table that could be a book, known or not. */
export async function teachableTable(bytes: Uint8Array): Promise<Header | null> {
  try {
    for (const text of isPdf(bytes) ? [] : await textsOf(bytes)) {
      const headings = likeliestHeader([text]);
      const fits = headings.length >= REQUIRED.length && headings.length <= MOST_COLUMNS && !isLikeARow(headings);
      const header = fits && findHeader(text, (_, cells) => cells.join('\n') === headings.join('\n'));
      if (header && headings.every(({ length }) => length <= LONGEST_CELL) && firstRows(header).length > 0)
        return header;
    }
  } catch (error) {
    if (!(error instanceof Unreadable)) throw error;
  }
  return null;
}

function guessedLayout(header: Header, fileName: string): TaughtLayout {
  const stated = readFileName(fileName).side ?? sideOfHeadings(header.keys);
  const side = stated === 'purchases' ? stated : 'sales';
  const found = columnsByContent(header);
  const party: Partial<Record<string, number>> = side === 'purchases' ? found.issuer : found.receiver;
  const columns = (Object.keys(LAYOUT_FIELDS) as LayoutField[]).flatMap((field) => {
    const column = [party[field], found.columns[field], field === 'name' ? party.role : -1].find((at = -1) => at >= 0);
    return column === undefined ? [] : [[field, column]];
  });
  return { headings: header.cells, side, columns: Object.fromEntries(columns), types: [] };
}

/** The rows under each title of a section. A title above the header is the book's own, unless it names a type or others follow. */
function countBySection(header: Header): Map<string, number> {
  const counts = new Map<string, number>();
  const [top = EVERY_ROW] = titlesAtTop(header);
  let [section, hasTitles] = [top, isSiiType(readDocumentType(top))];
  for (const cells of header.rows.copy()) {
    if (counts.size > MOST_CODES) break;
    if (!isData(header, cells)) section = sectionTitle(cells) || section;
    else {
      hasTitles ||= section !== top;
      const code = section === EVERY_ROW ? section : section.toUpperCase();
      counts.set(code, (counts.get(code) ?? 0) + 1);
    }
  }
  const opensBelow = rowsAhead(header, 1).some(sectionTitle);
  return hasTitles || opensBelow ? counts : new Map([...counts.values()].map((rows) => [EVERY_ROW, rows]));
}

function countByCode(header: Header, column: number): Map<string, number> {
  const counts = new Map<string, number>();
  for (const cells of header.rows.copy()) {
    const code = cells[column]?.toUpperCase().slice(0, LONGEST_CELL);
    if (code && isData(header, cells)) counts.set(code, (counts.get(code) ?? 0) + 1);
    if (counts.size > MOST_CODES) break;
  }
  return counts;
}

function codesIn(header: Header, { columns, types }: TaughtLayout): LayoutPreview['codes'] {
  const counts = columns.type === undefined ? countBySection(header) : countByCode(header, columns.type);
  return [...counts].map(([code, rows]) => {
    const known = readDocumentType(code);
    const guess = isSiiType(known) ? (isNoTaxDocument(known) ? 0 : known) : null;
    return { code, rows, type: types.find((each) => each.code.toUpperCase() === code.toUpperCase())?.type ?? guess };
  });
}

/** Why no file could be read by a layout. */
export function faultOfLayout({ columns, headings }: TaughtLayout): string | null {
  const lacking = REQUIRED.filter((field) => (columns[field] ?? headings.length) >= headings.length);
  if (lacking.length > 0) return `Falta indicar: ${lacking.map((field) => LAYOUT_FIELDS[field]).join(', ')}.`;
  const given = Object.values(columns);
  if (given.some((column) => column >= headings.length)) return 'Una de las columnas indicadas no está en el archivo.';
  const twice = given.find((column, at) => given.indexOf(column) !== at);
  return twice === undefined ? null : `La columna «${headings[twice]}» está indicada para dos datos.`;
}

/** What a file gives under the first of `layouts` that has its headings, or else under a guess. Null if it has no table. */
export async function previewLayout(
  fileName: string,
  bytes: Uint8Array,
  layouts: TaughtLayout[],
): Promise<LayoutPreview | null> {
  const header = await teachableTable(bytes);
  if (!header) return null;
  const layout = layoutTaught({ layouts }, header.cells) ?? guessedLayout(header, fileName);
  const codes = codesIn(header, layout);
  const rows = firstRows(header).map((cells) => header.cells.map((_, at) => cells[at]?.slice(0, LONGEST_CELL) ?? ''));
  const refuse = (refusal: string) => ({
    layout,
    rows,
    codes: codes.length > MOST_CODES ? [] : codes,
    refusal,
    reading: null,
  });
  const unknown = codes.find(({ type }) => type === null);
  const fault =
    faultOfLayout(layout) ??
    (codes.length > MOST_CODES ? 'La columna del tipo de documento trae demasiados valores distintos.' : null) ??
    (unknown && `Falta decir qué documento es «${unknown.code}».`);
  if (fault) return refuse(fault);
  const read = await readFile(fileName, bytes, { layouts: [layout] });
  if (!read.ok) return refuse(read.message);
  const { kind, content, documents, problems, problemCount } = read;
  if (!('documents' in content)) return refuse('El archivo trae antes otra tabla. Guarda esta como un archivo aparte.');
  const { totals } = filesOf(content).show(content);
  const reading = {
    label: fileLabel(kind, content.kind === 'own-book'),
    documents,
    totals: totals ?? '',
    problems: problems.slice(0, SHOWN_ROWS),
    problemCount,
  };
  const refusal = documents === 0 ? 'Con estas columnas no se lee ningún documento.' : null;
  return { layout, rows, codes, refusal, reading };
}
