import { formatInteger } from '../../../lib/domain/pesos.ts';
import { UPLOAD_LIMITS } from '../../../lib/domain/upload-limits.ts';
import { ACCEPTED_FILES } from '../formats/foreign-files.ts';
import { type ProblemLog, Unreadable } from '../formats/problems.ts';
import {
  findHeader,
  headingKey,
  headingsVerdict,
  headOf,
  isLikeARow,
  keysOf,
  MOST_TITLE_ROWS,
  perHeadings,
  rowsAbove,
  SEPARATORS,
} from '../formats/table/header.ts';
import { CR, countOf, LF, RowCursor } from '../formats/table/rows.ts';
import { registryListOf } from '../lists/registry/lists.ts';
import { readRutList } from '../lists/rut-list.ts';
import type { FileName } from '../records/file-name.ts';
import { giros, girosHeaderIn } from '../records/giros/table.ts';
import type { Found, FoundInTable } from '../records/kind.ts';
import { READ_KINDS } from '../records/kinds.ts';
import type { TaxReturn } from '../records/parts.ts';
import { isRegisterHeading } from '../records/rcv/headings.ts';
import { layoutTaught } from '../records/rcv/layout.ts';
import { register } from '../records/rcv/register-kind.ts';
import { summary } from '../records/rcv/summary.ts';
import { isF29Heading } from '../records/returns/table-layout.ts';
import type { Content } from './reading.ts';

const kindWith = perHeadings((cells) => READ_KINDS.find((kind) => kind.recognises(keysOf(cells), cells)));

const isKnownHeader = (keys: string[], cells: string[]): boolean =>
  (keys.length > 1 && registryListOf(keys) !== null) || kindWith(cells) !== undefined;

/** An Excel that expects commas keeps each of the SII's lines in one cell, and may save it in quotes. */
export function unwrapped(text: Buffer): Buffer | null {
  const [first = ''] = text.toString('latin1', 0, 4096).split(/[\r\n]/, 1);
  const inner = /^"([^"]*)",*$|^([^,"]*),+$/.exec(first);
  if (!inner || (inner[1] ?? inner[2] ?? '').split(';').length < 3) return null;
  const rows = new RowCursor(text, ',');
  rows.width = 1;
  const lines: string[] = [];
  while (rows.position < text.length) lines.push(rows.read().filter(Boolean).join(', '));
  return Buffer.from(lines.join('\n') + (rows.unterminated ? '' : '\n'));
}

export const hasKnownHeader = (head: Buffer, name: FileName): boolean =>
  findHeader(unwrapped(head) ?? head, (keys, cells) => isKnownHeader(keys, cells) || !!layoutTaught(name, cells)) !==
  null;

/** One of the SII's bulk lists, which is only told and counted here. `whole` need not be decoded. */
export function registryIn(
  head: Buffer,
  whole: Buffer,
  header = findHeader(head, isKnownHeader),
): Found<Content> | null {
  const list = header && registryListOf(header.keys);
  if (!list) return null;
  const documents = Math.max(0, countOf(whole, LF) + Number(whole.at(-1) !== LF) - header.line);
  return { kind: 'registry', rut: null, documents, content: { kind: 'registry', list, text: whole } };
}

/** Says that some of a file was not read, so that nothing rests on its totals. */
export function markIncomplete({ content }: Found<Content>, log: ProblemLog, line: number, message: string): void {
  log.add(line, message);
  if ('unreadableRows' in content) content.unreadableRows++;
  else if ('partial' in content) content.partial ??= 'una parte del archivo no se pudo leer';
  else if (content.kind === 'filings') {
    const distance = ({ lines }: TaxReturn) => Math.min(...Object.values(lines).map((at) => Math.abs(at - line)));
    const [nearest] = content.filings.flatMap(({ part }) => part.returns).sort((a, b) => distance(a) - distance(b));
    if (nearest) nearest.doubt ??= 'Una parte del archivo no se pudo leer.';
  }
}

/** Tells a table's kind by its header and reads it. Null if it is of no known kind. */
export function readTable(text: Buffer, name: FileName, log: ProblemLog): FoundInTable<Content> | null {
  const isTaught = (cells: string[]) => layoutTaught(name, cells) !== undefined;
  const first = findHeader(text, (keys, cells) => isTaught(cells) || isKnownHeader(keys, cells));
  const list = registryIn(text, text, first);
  if (list) return list;
  const { tableLines } = UPLOAD_LIMITS;
  if (text.length > tableLines && [LF, CR].some((end) => countOf(text, end, tableLines) > tableLines))
    throw new Unreadable('too-large', `tiene más de ${formatInteger(tableLines)} líneas.`);
  const inner = unwrapped(text);
  if (inner) return readTable(inner, name, log);
  const mayBeGiros = first ? kindWith(first.cells) === giros.files : /giro/i.test(headOf(text).toString());
  // A program may print a book's summary above its documents.
  const mayBeBook = first && kindWith(first.cells) === summary.files && /\brut/i.test(headOf(text).toString());
  const isBook = (_: string[], cells: string[]) => isTaught(cells) || kindWith(cells) === register.files;
  const header = (mayBeGiros && girosHeaderIn(text)) || (mayBeBook && findHeader(text, isBook)) || first;
  const kind = header && (isTaught(header.cells) ? register.files : kindWith(header.cells));
  if (!header || !kind) return readRutList(text, log);
  const above = rowsAbove(header).filter(({ cells }) => cells.filter(Boolean).length > 3 && isLikeARow(cells));
  const found = kind.read(header, name, log);
  for (const { line } of above)
    markIncomplete(found, log, line, 'La fila trae datos, pero está sobre el encabezado y no se leyó. Ponla debajo.');
  return found;
}

const isKnown = (key: string): boolean => isRegisterHeading(key) || isF29Heading(key);

/** Of the first rows, under any separator: that with most known headings, else with most words. */
export function likeliestHeader(texts: readonly Buffer[]): string[] {
  let best = { cells: [] as string[], score: 1 };
  for (const rows of texts.flatMap((text) => SEPARATORS.map((separator) => new RowCursor(headOf(text), separator))))
    for (let row = 0; row <= MOST_TITLE_ROWS; row++) {
      const cells = rows.next() ?? [];
      const words = cells.filter((cell) => /\p{L}/u.test(cell));
      const score = words.length + 100 * words.map(headingKey).filter(isKnown).length;
      if (score > best.score) best = { cells, score };
    }
  return best.cells;
}

/** The refusal of a file, or of a workbook's sheets, that no reader takes. */
export function unknownTable(texts: readonly Buffer[]): Unreadable {
  const verdict = headingsVerdict(likeliestHeader(texts), isKnown);
  return new Unreadable(
    'unknown-kind',
    ['no es de un tipo conocido: no se reconocen sus columnas como las de un registro.', verdict, ACCEPTED_FILES]
      .filter(Boolean)
      .join(' '),
  );
}
