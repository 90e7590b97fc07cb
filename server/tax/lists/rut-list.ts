import type { ListedDetails } from '../../../lib/contracts/assignment.ts';
import { formatCount } from '../../../lib/domain/pesos.ts';
import { formatRut, readRut } from '../../../lib/domain/rut.ts';
import { type ProblemLog, quoted, Unreadable } from '../formats/problems.ts';
import {
  findHeader,
  type Header,
  headingKey,
  headOf,
  isFootnote,
  isTotalsLabel,
  repeatsHeader,
  rowsAbove,
  SEPARATORS,
} from '../formats/table/header.ts';
import { writtenRut } from '../formats/table/numbers.ts';
import { RowCursor } from '../formats/table/rows.ts';
import type { Found } from '../records/kind.ts';
import { hasAmountColumn } from './amount-column.ts';
import { detailOf, isLikelyRut, isWholeRut, readDetails, splitRow, tidy, type WrittenRut } from './listed-row.ts';

export interface ListedRut extends ListedDetails {
  line: number;
  /** `76900101-8` if valid, else as written. */
  rut: string;
  name: string | null;
  valid: boolean;
}

export interface RutsContent {
  kind: 'ruts';
  ruts: ListedRut[];
}

const NAME_HEADING = /^(razonsocial|nombre|cliente|contribuyente|empresa|proveedor)/;
const SOMEONE_ELSE = /represent|rep\.? ?legal|contador|socio|apoderado|gerente|due[ñn]o/i;
const SAMPLED_ROWS = 50;
const MOST_LINES_NAMED = 10;
/** As in the profile's form. */
const LONGEST_NAME = 200;

const isRutHeading = (key: string): boolean =>
  /^ruts?(de|del)?(l[oa]s?)?(cliente|contribuyente|empresa|proveedor)?e?s?$/.test(key);

const isHeading = (key: string): boolean => isRutHeading(key) || NAME_HEADING.exec(key)?.[0] === key.replace(/s$/, '');

const holdsRut = (cells: readonly string[]): boolean => splitRow(cells).ruts.some(isLikelyRut);

const isName = (text: string): boolean => /\p{L}/u.test(text) && !text.includes('@');

class RutCollector {
  readonly ruts: ListedRut[] = [];
  readonly repeatedLines: number[] = [];
  readonly log: ProblemLog;
  private readonly seen = new Map<string, ListedRut>();

  constructor(log: ProblemLog) {
    this.log = log;
  }

  add(line: number, written: string, given: string | undefined, details: ListedDetails = {}): void {
    const reading = readRut(written);
    const name = given?.slice(0, LONGEST_NAME) || null;
    if (!reading.ok) {
      this.log.add(line, written ? `${quoted(written)}: ${reading.message}` : 'La fila no trae RUT.');
      if (written) this.ruts.push({ line, rut: written.slice(0, 40), name, valid: false });
      return;
    }
    const earlier = this.seen.get(reading.rut);
    if (earlier) {
      Object.assign(earlier, { ...details, ...earlier, name: earlier.name ?? name });
      this.repeatedLines.push(line);
      return;
    }
    const listed = { line, rut: reading.rut, name, valid: true, ...details };
    this.seen.set(reading.rut, listed);
    this.ruts.push(listed);
    // One number in eleven passes for another RUT when its check digit was left out.
    if (/^\d{1,8}$/.test(written.replace(/[.,]/g, '')))
      this.log.add(
        line,
        `${quoted(written)} no trae guion y se leyó como ${formatRut(reading.rut)}. Revisa que incluya su dígito verificador.`,
      );
  }
}

function readUnderHeader(header: Header, list: RutCollector): void {
  const { keys } = header;
  const names = keys.flatMap((key, column) =>
    NAME_HEADING.test(key) && !detailOf(key) && !SOMEONE_ELSE.test(key) ? column : [],
  );
  const name =
    names.find((column) => keys[column]?.includes('razonsocial')) ??
    names.find((column) => !keys[column]?.includes('fantas')) ??
    names[0] ??
    -1;
  // A bare `RUT` after a representative's name is that person's.
  const [rut = -1] = keys
    .flatMap((key, column) => (isRutHeading(key) ? column : []))
    .sort((a, b) => Number(SOMEONE_ELSE.test(keys[a - 1] ?? '')) - Number(SOMEONE_ELSE.test(keys[b - 1] ?? '')));
  const details = header.keys.map(detailOf);
  const digit = header.keys.findIndex((key) => /^(dv|dig(ito)?(verif.*)?|verificador)$/.test(key));
  const above = rowsAbove(header).filter(({ cells }) => holdsRut(cells));
  for (const { line, cells } of above)
    if (holdsRut([writtenRut(cells[rut] ?? '', cells[digit])]) && (isWholeRut(cells[rut] ?? '') || digit >= 0))
      list.add(line, writtenRut(cells[rut] ?? '', cells[digit]), cells[name], readDetails(details, cells));
    else if (above.length > 1 || cells.some(isWholeRut)) addLooseRow(list, line, cells, true);
    else list.log.add(line, `${quoted(cells.join(' '))} se tomó como el título de la lista: su RUT no se incluyó.`);
  if (header.line > 1 && above.length === 0)
    list.log.notes.push(`La lista se leyó desde su encabezado, en la línea ${header.line}.`);
  for (const cells of header.rows) {
    const unheadedDigit = header.keys[rut + 1] || !/^[\dk]$/i.test(cells[rut + 1] ?? '') ? '' : cells[rut + 1];
    const written = writtenRut(cells[rut] ?? '', cells[digit] ?? unheadedDigit);
    const aside = repeatsHeader(header, cells) || isFootnote(cells) || cells.some(isTotalsLabel);
    if (!aside || holdsRut([written])) list.add(header.rows.line, written, cells[name], readDetails(details, cells));
  }
}

function rowsOf(text: Buffer, separator: string): RowCursor {
  const rows = new RowCursor(text, separator);
  rows.width = 1;
  return rows;
}

const firstRows = (cursor: RowCursor): string[][] =>
  Array.from({ length: SAMPLED_ROWS }, () => cursor.next()).filter((cells) => cells !== null);

/** The first rows, under the separator that leaves most RUTs in a cell of their own. */
function sampleOf(text: Buffer): { separator: string; rows: string[][] } {
  const samples = SEPARATORS.map((separator) => {
    const rows = firstRows(rowsOf(headOf(text), separator));
    // A comma is as often part of a name or a number.
    const cells = separator === ',' ? 0 : rows.flat().length;
    return { separator, rows, cells, whole: rows.flat().filter(isWholeRut).length };
  });
  return samples.reduce((best, sample) =>
    (sample.whole - best.whole || sample.cells - best.cells) > 0 ? sample : best,
  );
}

/** In a table's row, the numbers beside the RUT are phones or codes. RUTs typed one after another all count. */
function listedAmong(ruts: WrittenRut[], isTable: boolean): WrittenRut[] {
  if (!isTable) return ruts;
  const complete = ruts.filter(({ hasCheckDigit }) => hasCheckDigit);
  return complete.length > 0 ? complete : [ruts.find(isLikelyRut) ?? ruts[0] ?? []].flat();
}

/** Each RUT takes the name beside it: on the side where the row has its first. */
function addLooseRow(list: RutCollector, line: number, cells: string[], hasCells: boolean): void {
  const { ruts, rest } = splitRow(cells);
  const rowName = rest.map(tidy).find(isName);
  const listed = listedAmong(ruts, rowName !== undefined || hasCells);
  const nameFirst = [ruts[0]?.before, ruts[0]?.previousCell].some((text) => isName(text ?? ''));
  for (const [at, { written, before, after, previousCell, nextCell }] of listed.entries()) {
    const beside = (nameFirst ? [before, previousCell] : [after, nextCell]).find(
      (text) => text.length > 1 && isName(text),
    );
    if (at > 0 && SOMEONE_ELSE.test(`${before || previousCell} ${nameFirst ? '' : after}`))
      list.log.add(line, `${quoted(written)} parece ser de un representante, y no se incluyó.`);
    else if (listed.length > 1)
      list.add(line, written, beside?.split(new RegExp(`[,;(]? *(?:${SOMEONE_ELSE.source})`, 'i'))[0]);
    else list.add(line, written, isName(after) ? after : rowName);
  }
}

/** A number with its check digit in the next cell is no amount. */
const withoutBodies = (cells: string[]): string[] =>
  cells.map((cell, column) => (isWholeRut(`${cell}\t${cells[column + 1]}`) ? '' : cell));

/** With no header, a list is a file most of whose rows have a RUT and little else. */
function readBare(text: Buffer, list: RutCollector, isSurelyList: boolean): void {
  const { separator, rows: sample } = sampleOf(text);
  const withRut = sample.filter(holdsRut);
  if (!isSurelyList && (withRut.length === 0 || withRut.length < sample.length / 2)) return;
  const isFigures = (cells: string[]) => {
    const { ruts, rest } = splitRow(cells);
    return (
      rest.filter((cell) => /^[\d/.: -]+$/.test(cell)).length + ruts.filter((rut) => !isLikelyRut(rut)).length >= 3
    );
  };
  if (withRut.length > 0 && withRut.every(isFigures))
    throw new Unreadable(
      'unknown-kind',
      'parece un registro o una tabla sin su fila de encabezado. Usa el archivo original, con los nombres de las columnas.',
    );
  const headings = sample.slice(0, sample.findIndex(holdsRut)).at(-1) ?? [];
  // Split at its commas, `76,900,101-8` would pass for amounts.
  const tabled = withRut.map((row) => (row.some(isWholeRut) ? withoutBodies(row) : []));
  if (!isSurelyList && hasAmountColumn(headings.map(headingKey), tabled)) return;
  const rows = rowsOf(text, separator);
  for (const cells of rows) {
    const { ruts, rest } = splitRow(cells);
    addLooseRow(list, rows.line, cells, cells.length > 1 && separator !== ',');
    if (ruts.length > 0) continue;
    const [first = '', ...others] = rest;
    if (!first) continue;
    const isTitle =
      list.ruts.length === 0 && !/^\d/.test(first) && (others.length === 0 || rest.map(headingKey).some(isHeading));
    if (!isTitle && !isFootnote(cells)) list.add(rows.line, first, others.find(isName));
    else if (list.log.notes.length < MOST_LINES_NAMED && first)
      list.log.notes.push(`La línea ${rows.line}, ${quoted(rest.join(' '))}, se tomó como un título o una nota.`);
  }
}

function noteRepeats({ repeatedLines: lines, log }: RutCollector): void {
  const named = `${lines.slice(0, MOST_LINES_NAMED).join(', ')}${lines.length > MOST_LINES_NAMED ? '…' : ''}`;
  if (lines.length > 0)
    log.notes.push(
      `${formatCount(lines.length, 'RUT repetido cuenta', 'RUT repetidos cuentan')} una sola vez (línea ${named}).`,
    );
}

/** A spreadsheet of clients or suppliers. Null if the text is not one. */
export function readRutList(text: Buffer, log: ProblemLog, { isSurelyList = false } = {}): Found<RutsContent> | null {
  const list = new RutCollector(log);
  const header = findHeader(text, (keys, cells) => keys.some(isRutHeading) && !holdsRut(cells));
  if (header?.keys.some((key) => /^(folio|monto(neto|iva|total)|brutos?)$/.test(key))) return null;
  if (header && !isSurelyList && hasAmountColumn(header.keys, firstRows(header.rows.copy()))) return null;
  if (header) readUnderHeader(header, list);
  else readBare(text, list, isSurelyList);
  noteRepeats(list);
  const { ruts } = list;
  if (header && ruts.length === 0) throw new Unreadable('empty', 'es una lista de RUT sin ningún RUT.');
  if (ruts.length === 0) return null;
  return {
    kind: 'rut-list',
    rut: null,
    documents: ruts.filter(({ valid }) => valid).length,
    content: { kind: 'ruts', ruts },
  };
}
