import { quoted } from '../../formats/problems.ts';
import {
  CELL_SEPARATOR,
  columnsOf,
  findHeader,
  isFootnote,
  isTotalsLabel,
  repeatsHeader,
} from '../../formats/table/header.ts';
import { lineOf } from '../../forms/f29/lines.ts';
import { readCode } from './codes.ts';

/** A code and its value, both as written. */
export type Pair = [code: string, value: string];

const HEADINGS = { code: ['codigo', 'cod', 'codigof29'], value: ['valor', 'monto'] };

const MOST_LINE_LENGTH = 2000;

const NUMBER = /^-?\d[\d.,]*(?:e[+-]?\d+)?%?$/i;
/** With a label between them or not. It is the one case in which a space does not part two numbers. */
const SPACED_THOUSANDS = /^\D*(\d{1,4})\D+(\d{1,3}(?: \d{3})+)\s*$/;
/** A label may hold numbers of its own, as in «art. 27 bis», so then the value must be set apart from it. */
const SET_APART = /[\t;=:|$]\s*-?[\d.,]+%?[\s;]*$/;

export const isKnownCode = (text: string): boolean => lineOf(readCode(text) ?? '') !== undefined;

const inTwos = (cells: string[]): Pair[] =>
  cells.flatMap((cell, index) => (index % 2 === 0 ? [[cell, cells[index + 1] ?? ''] as Pair] : []));

/** `502 1.900.000`, `502;1900000`, `[502] Facturas $1.900.000`, or several such side by side. Null if it is none. */
function pairsIn(written: string): Pair[] | null {
  const line = written
    .normalize('NFKC')
    .replaceAll('"', '')
    .replaceAll(CELL_SEPARATOR, ';')
    .replace(/(?<=^\d{1,4}|\D),|,(?!\d)/g, ';');
  const [, code, amount] = SPACED_THOUSANDS.exec(line) ?? [];
  const numbers = line.split(/[\s;=:|$[\]]+/).filter((word) => NUMBER.test(word));
  const [first = '', last = ''] = [numbers[0], numbers.at(-1)];
  const hasLabel = /\p{L}/u.test(line);
  if (numbers.length === 0) return /\d/.test(line) ? null : [];
  if (numbers.length === 1) return isKnownCode(first) && !hasLabel ? [] : null;
  if (numbers.length === 2) return inTwos(numbers);
  // «502 1 520 300» reads both ways.
  if (numbers.length % 2 === 0 && inTwos(numbers).every(([each]) => isKnownCode(each)))
    return amount ? null : inTwos(numbers);
  if (code && amount) return [[code, amount]];
  return isKnownCode(first) && hasLabel && SET_APART.test(line) ? [[first, last]] : null;
}

function underHeader(text: Buffer): Pair[] | null {
  const header = findHeader(text, (keys) => Object.values(columnsOf(HEADINGS, keys)).every((column) => column >= 0));
  if (!header) return null;
  const { code, value } = columnsOf(HEADINGS, header.keys);
  return [...header.rows]
    .filter((cells) => cells[value] && !repeatsHeader(header, cells) && !isFootnote(cells))
    .map((cells): Pair => [cells[code] ?? '', cells[value] ?? ''])
    .filter(([name]) => name && !isTotalsLabel(name));
}

/** A row of codes over a row of values. */
function sideways(lines: readonly string[]): Pair[] | null {
  const rows = lines.filter((line) => line.trim()).map((line) => line.replaceAll(CELL_SEPARATOR, ';').split(/[\t;]/));
  const [codes = [], values = []] = rows.map((cells) => cells.map((cell) => cell.trim()));
  if (rows.length !== 2 || codes.length <= 2 || !codes.every(isKnownCode)) return null;
  return codes.map((code, column) => [code, values[column] ?? '']);
}

/** Codes and values with no period or taxpayer: two named columns, two rows, or a pair or more on each line. */
export function readCodeList(lines: readonly string[]): { pairs: Pair[]; problems: string[] } {
  const problems: string[] = [];
  const lineByLine = () =>
    lines.flatMap((line, index) => {
      const pairs = line.length > MOST_LINE_LENGTH ? null : pairsIn(line);
      if (!pairs) problems.push(`Línea ${index + 1}: no se distingue un código y su valor en ${quoted(line.trim())}.`);
      return pairs ?? [];
    });
  const fitsTable = lines.every((line) => line.length <= MOST_LINE_LENGTH);
  const pairs = (fitsTable ? (underHeader(Buffer.from(lines.join('\n'))) ?? sideways(lines)) : null) ?? lineByLine();
  return { pairs, problems };
}
