import { RUT_DASHES, readRut } from '../../../lib/domain/rut.ts';

/** A RUT as a list writes it, valid or not. */
export interface WrittenRut {
  written: string;
  /** False for a bare number, which may as well be a phone or a code. */
  hasCheckDigit: boolean;
  /** The text that follows it in its cell. */
  after: string;
}

const BODY = String.raw`\d{1,2}[.,]?\d{3}[.,]?\d{3}`;
const DASHED = String.raw`(?:\d{1,3}(?:,\d{3}){1,2}|\d[\p{L}\d.]{4,12}) ?[${RUT_DASHES}] ?[\dk]`;
const DIGIT_APART = String.raw`${BODY}(?:\t[\dk](?=\t|$)| [\dk])`;
const RUT = new RegExp(
  String.raw`(?<![\p{L}\d.])(?:CL)?(?:(${DASHED}|${DIGIT_APART})|(${BODY}[\dk]?))(?![\p{L}\d]|[.${RUT_DASHES}]\d)`,
  'giu',
);

const tidy = (text: string): string => text.replace(/^[\s:;,|-]+|[\s;,|-]+$/g, '');

/** Whether a cell holds a RUT and nothing else. */
export const isWholeRut = (cell: string): boolean => cell.match(RUT)?.[0] === cell;

/** A bare number counts only if it passes as a RUT. */
export const isLikelyRut = ({ written, hasCheckDigit }: WrittenRut): boolean => hasCheckDigit || readRut(written).ok;

/** Parts a row with no header into its RUTs and its other cells. A check digit may have a cell of its own. */
export function splitRow(cells: readonly string[]): { ruts: WrittenRut[]; rest: string[] } {
  const [before = '', ...pieces] = cells.join('\t').split(RUT);
  const ruts: WrittenRut[] = [];
  const rest = before.split('\t');
  for (let at = 0; at < pieces.length; at += 3) {
    const [whole, bare = '', following = ''] = pieces.slice(at, at + 3);
    const others = following.split('\t');
    const written = whole?.replace(/(?<=\d)\s(?=[\dk]$)/i, '-') ?? bare;
    ruts.push({ written, hasCheckDigit: whole !== undefined, after: tidy(others[0] ?? '') });
    rest.push(...others);
  }
  return { ruts, rest: rest.map(tidy).filter(Boolean) };
}
