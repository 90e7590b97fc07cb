import { splitRut } from '../domain/rut.ts';

export interface ListedRut {
  /** As it was written: the server says whether it is valid. */
  rut: string;
  name: string | null;
}

const LEADING_RUT = /^([\d.]+\s*\p{Dash}\s*[\dk]|[\d.]+k?)\s+(?!\p{Dash})(.+)$/iu;

/** Shorter numbers are a row's ordinal or a code. */
const looksLikeRut = (cell: string) => cell.length <= 40 && (splitRut(cell)?.body ?? 0) >= 1000;

/** Parts a cell such as `76.900.101-8 Viña Ñirre`, or a row of RUTs with only spaces between. */
function partsOf(cell: string): string[] {
  const [, rut, rest] = LEADING_RUT.exec(cell) ?? [];
  return rut && rest && looksLikeRut(rut) && !looksLikeRut(cell) ? [rut, ...partsOf(rest)] : [cell];
}

function readLine(line: string): ListedRut[] {
  const cells = line
    .split(line.includes('\t') ? '\t' : /[;,]/)
    .flatMap((cell) => partsOf(cell.trim()))
    .filter(Boolean);
  const ruts = cells.filter(looksLikeRut);
  // A line with no RUT is reported as invalid rather than dropped, unless it is a heading.
  if (ruts.length === 0) return /\d/.test(line) ? [{ rut: line.trim().slice(0, 40), name: null }] : [];
  const name = ruts.length === 1 ? cells.find((cell) => !looksLikeRut(cell) && /\p{L}/u.test(cell)) : undefined;
  return ruts.map((rut) => ({ rut, name: name?.slice(0, 200) ?? null }));
}

/** RUTs pasted from a spreadsheet or typed one after another, each with the name beside it. */
export const readPastedRuts = (text: string): ListedRut[] => text.split(/[\r\n]+/).flatMap(readLine);
