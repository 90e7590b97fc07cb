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
  rowsAhead,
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
/** Of the columns that may name a client, those that fit an earlier pattern come first. */
const NAME_RANKS = [
  /razon/,
  /^(nombres?(completo|del?|dela)?)?(cliente|contribuyente|empresa|proveedor)?e?s?$/,
  /^nombre(?!.*(ejecutiv|vendedor|contacto|usuario|banco))/,
  /^(cliente|contribuyente|empresa|proveedor)nombre/,
];
const AGENT_LABEL =
  /^\W*(rut (del? )?)?(representante( legal)?\b|rep\.? ?legal|(contador|apoderad[oa]|gerente|soci[oa]) ?:)/i;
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

/** The client's RUT and name, and those of each list that stands beside the first under the same headings. */
function columnsUnder(keys: string[]) {
  const names = NAME_RANKS.flatMap((rank) =>
    keys.flatMap((key, column) => (key && rank.test(key) && !detailOf(key) && !SOMEONE_ELSE.test(key) ? column : [])),
  );
  // A bare `RUT` after a representative's name is that person's, and may be so before it.
  const doubtOf = (column: number) =>
    keys[column] === 'rut'
      ? 2 * Number(SOMEONE_ELSE.test(keys[column - 1] ?? '')) + Number(SOMEONE_ELSE.test(keys[column + 1] ?? ''))
      : 0;
  const ruts = keys.flatMap((key, column) => (isRutHeading(key) ? column : [])).sort((a, b) => doubtOf(a) - doubtOf(b));
  const [rut = -1, name = -1] = [ruts[0], names[0]];
  const digit = keys.findIndex((key) => /^(dv|dig(ito)?(verif.*)?|verificador)$/.test(key));
  const surnames = keys.flatMap((key, column) =>
    /^apellido/.test(key) && /^nombres?$/.test(keys[name] ?? '') ? column : [],
  );
  const shifts = ruts
    .map((column) => column - rut)
    .filter(
      (shift) =>
        shift === 0 || (keys[rut + shift] === keys[rut] && keys[name + shift] === keys[name] && !doubtOf(rut + shift)),
    );
  return { keys, rut, name, digit, surnames, shifts, details: keys.map(detailOf) };
}

const isListHeader = (keys: string[], cells: string[]): boolean => keys.some(isRutHeading) && !holdsRut(cells);

function addRow(list: RutCollector, line: number, cells: string[], columns: ReturnType<typeof columnsUnder>): void {
  const { keys, rut, name, digit, surnames, details } = columns;
  const unheadedDigit = keys[rut + 1] || !/^[\dk]$/i.test(cells[rut + 1] ?? '') ? '' : cells[rut + 1];
  const written = writtenRut(cells[rut] ?? '', cells[digit] ?? unheadedDigit);
  const fullName = [name, ...surnames].flatMap((column) => cells[column] || []).join(' ');
  const isOutOfPlace = !readRut(written).ok && !isWholeRut(written) && cells.filter(Boolean).length <= 2;
  if (isOutOfPlace && splitRow(cells).ruts.some(({ hasCheckDigit }) => hasCheckDigit))
    addLooseRow(list, line, cells, true);
  else if (holdsRut([written]) || !(isFootnote(cells) || cells.some(isTotalsLabel) || /^total\b/i.test(written)))
    list.add(line, written, fullName, readDetails(details, cells));
}

function readUnderHeader(header: Header, list: RutCollector): void {
  let columns = columnsUnder(header.keys);
  const { rut, digit } = columns;
  const above = rowsAbove(header).filter(({ cells }) => holdsRut(cells));
  for (const { line, cells } of above)
    if (holdsRut([writtenRut(cells[rut] ?? '', cells[digit])]) && (isWholeRut(cells[rut] ?? '') || digit >= 0))
      addRow(list, line, cells, columns);
    else if (above.length > 1 || cells.some(isWholeRut)) addLooseRow(list, line, cells, true);
    else list.log.add(line, `${quoted(cells.join(' '))} se tomó como el título de la lista: su RUT no se incluyó.`);
  if (header.line > 1 && above.length === 0)
    list.log.notes.push(`La lista se leyó desde su encabezado, en la línea ${header.line}.`);
  for (const cells of header.rows) {
    // Lists pasted together may each have their own order of columns.
    const keys = cells.some((cell) => /^r\.?u\.?t/i.test(cell)) ? cells.map(headingKey) : [];
    if (isListHeader(keys, cells) && !/\d/.test(cells.join(''))) columns = columnsUnder(keys);
    else if (!repeatsHeader(header, cells))
      for (const shift of columns.shifts) {
        const own = cells.slice(shift);
        const isEmpty = !own[columns.rut] && !own[columns.name];
        if (columns.shifts.length === 1 || !isEmpty) addRow(list, header.rows.line, own, columns);
      }
  }
}

function rowsOf(text: Buffer, separator: string): RowCursor {
  const rows = new RowCursor(text, separator);
  rows.width = 1;
  return rows;
}

/** The first rows, under the separator that leaves most RUTs in a cell of their own. */
function sampleOf(text: Buffer): { separator: string; rows: string[][] } {
  const samples = SEPARATORS.map((separator) => {
    const rows = rowsAhead({ rows: rowsOf(headOf(text), separator) }, SAMPLED_ROWS);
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
  const text = cells.join(' ');
  const opensWithAgent = AGENT_LABEL.test(text) || (listed.length === 2 && /en representaci[oó]n de/i.test(text));
  for (const [at, { written, before, after, previousCell, nextCell }] of listed.entries()) {
    const beside = (nameFirst ? [before, previousCell] : [after, nextCell]).find(
      (text) => text.length > 1 && isName(text),
    );
    const isLabelled = SOMEONE_ELSE.test(`${before || previousCell} ${nameFirst ? '' : after}`);
    if (at === 0 ? opensWithAgent : isLabelled && !opensWithAgent)
      list.log.add(line, `${quoted(written)} parece ser de un representante, y no se incluyó.`);
    else if (listed.length > 1)
      list.add(line, written, beside?.split(new RegExp(`[,;(]? *(?:${SOMEONE_ELSE.source})`, 'i'))[0]);
    else list.add(line, written, isFootnote(cells) && /:/.test(text) ? '' : isName(after) ? after : rowName);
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
    const isRun = separator === ',' || cells.length === 1;
    const endsInDigits = rest.length === 1 && /^\d[\d.]*$/.test(rest[0] ?? '') && cells.at(-1)?.endsWith(rest[0] ?? '');
    if (ruts.length > 0 && rows.unterminated && isRun && endsInDigits)
      list.log.add(rows.line, `La lista termina en ${quoted(rest.join())}, que parece un RUT cortado.`);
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
  const header = findHeader(text, isListHeader);
  if (header?.keys.some((key) => /^(folio|monto(neto|iva|total)|brutos?)$/.test(key))) return null;
  if (header && !isSurelyList && hasAmountColumn(header.keys, rowsAhead(header, SAMPLED_ROWS))) return null;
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
