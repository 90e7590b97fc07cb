import { formatInteger } from '../../../lib/domain/pesos.ts';
import { UPLOAD_LIMITS } from '../../../lib/domain/upload-limits.ts';
import { ACCEPTED_FILES } from '../formats/foreign-files.ts';
import { type ProblemLog, Unreadable } from '../formats/problems.ts';
import {
  findHeader,
  headingKey,
  headingsVerdict,
  headOf,
  keysOf,
  MOST_TITLE_ROWS,
  perHeadings,
  SEPARATORS,
} from '../formats/table/header.ts';
import { CR, countOf, LF, RowCursor } from '../formats/table/rows.ts';
import { registryListOf } from '../lists/registry/lists.ts';
import { readRutList } from '../lists/rut-list.ts';
import type { FileName } from '../records/file-name.ts';
import type { Found } from '../records/kind.ts';
import { READ_KINDS } from '../records/kinds.ts';
import { isRegisterHeading } from '../records/rcv/headings.ts';
import { isF29Heading } from '../records/returns/table-layout.ts';
import type { Content } from './reading.ts';

const kindWith = perHeadings((cells) => READ_KINDS.find((kind) => kind.recognises(keysOf(cells), cells)));

const isKnownHeader = (keys: string[], cells: string[]): boolean =>
  (keys.length > 1 && registryListOf(keys) !== null) || kindWith(cells) !== undefined;

/** An Excel that expects commas keeps each of the SII's lines in one cell, and may save it in quotes. */
function unwrapped(text: Buffer): Buffer | null {
  const [first = ''] = text.toString('latin1', 0, 4096).split(/[\r\n]/, 1);
  const inner = /^"([^"]*)",*$|^([^,"]*),+$/.exec(first);
  if (!inner || (inner[1] ?? inner[2] ?? '').split(';').length < 3) return null;
  const rows = new RowCursor(text, ',');
  rows.width = 1;
  const lines: string[] = [];
  while (rows.position < text.length) lines.push(rows.read().filter(Boolean).join(', '));
  return Buffer.from(`${lines.join('\n')}\n`);
}

export const hasKnownHeader = (head: Buffer): boolean => findHeader(unwrapped(head) ?? head, isKnownHeader) !== null;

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

/** Tells a table's kind by its header and reads it. Null if it is of no known kind. */
export function readTable(text: Buffer, name: FileName, log: ProblemLog): Found<Content> | null {
  const header = findHeader(text, isKnownHeader);
  const list = registryIn(text, text, header);
  if (list) return list;
  const { tableLines } = UPLOAD_LIMITS;
  if (text.length > tableLines && [LF, CR].some((end) => countOf(text, end, tableLines) > tableLines))
    throw new Unreadable('too-large', `tiene más de ${formatInteger(tableLines)} líneas.`);
  const inner = unwrapped(text);
  if (inner) return readTable(inner, name, log);
  const kind = header && kindWith(header.cells);
  return kind ? kind.read(header, name, log) : readRutList(text, log);
}

const isKnown = (key: string): boolean => isRegisterHeading(key) || isF29Heading(key);

/** Of the first rows, under any separator: that with most known headings, else with most words. */
function likeliestHeader(texts: readonly Buffer[]): string[] {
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
