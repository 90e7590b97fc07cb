import type { ListedDetails } from '../../../lib/contracts/assignment.ts';
import { RUT_DASHES, readRut } from '../../../lib/domain/rut.ts';

/** A RUT as a list writes it, valid or not. */
export interface WrittenRut {
  written: string;
  /** False for a bare number, which may as well be a phone or a code. */
  hasCheckDigit: boolean;
  /** The text around it in its cell, and the cells on either side of that. */
  after: string;
  before: string;
  previousCell: string;
  nextCell: string;
}

const BODY = String.raw`\d{1,2}[.,]?\d{3}[.,]?\d{3}`;
const DASHED = String.raw`(?:\d{1,3}(?:,\d{3}){1,2}|\d[\p{L}\d.]{4,12}) ?[${RUT_DASHES}] ?[\dk]`;
const DIGIT_APART = String.raw`${BODY}(?:\t[\dk](?=\t|$)| [\dk])`;
const RUT = new RegExp(
  String.raw`(?<![\p{L}\d.])(?:CL)?(?:(${DASHED}|${DIGIT_APART})|(${BODY}[\dk]?))(?![\p{L}\d]|[.${RUT_DASHES}]\d)`,
  'giu',
);

const trim = (text: string): string => text.replace(/^[\s:;,|-]+|[\s;,|-]+$/g, '');

const FILLER = /^[\s:;,|()•*/&.-]*(r\.?u\.?t\.?s?|n[°º]|con|cuyo|es|y\/o|por|favor|gracias)?[\s:;,|()•*.-]*$/i;
const LABEL =
  /\b(r\.?u\.?t\.?( de la| del?)? (empresa|cliente|contribuyente):?|(raz[oó]n social|nombre|empresa|cliente) ?:)|^\W*en representaci[oó]n de\b/gi;

/** Without the bullets, the labels and the `y` that people type around a RUT. A sentence that leads up to one is no name. */
export function tidy(text: string): string {
  const words = text
    .slice(0, LONGEST_CELL)
    .replace(/^\s*\d{1,3}[.)]\s/, '')
    .replace(LABEL, '')
    .split(/\s+/);
  const counts = (word: string) => !FILLER.test(word) && !/^[yeo],?$/.test(word);
  const kept = trim(words.slice(words.findIndex(counts), words.findLastIndex(counts) + 1).join(' '));
  return /(^| )(el|al|del?|los|a|también|son)$/.test(kept) ? '' : kept;
}

/** Whether a cell holds a RUT and nothing else. */
export const isWholeRut = (cell: string): boolean => cell.match(RUT)?.[0] === cell;

/** A bare number counts only if it passes as a RUT. */
export const isLikelyRut = ({ written, hasCheckDigit }: WrittenRut): boolean => hasCheckDigit || readRut(written).ok;

/** Parts a row with no header into its RUTs and its other cells. A check digit may have a cell of its own. */
export function splitRow(cells: readonly string[]): { ruts: WrittenRut[]; rest: string[] } {
  const [opening = '', ...pieces] = cells.join('\t').split(RUT);
  const ruts: WrittenRut[] = [];
  const rest = opening.split('\t');
  for (let at = 0; at < pieces.length; at += 3) {
    const [whole, bare = '', following = ''] = pieces.slice(at, at + 3);
    const others = following.split('\t');
    const written = whole?.replace(/(?<=\d)\s(?=[\dk]$)/i, '-') ?? bare;
    const [before = '', previousCell = ''] = rest.slice(-2).reverse().map(tidy);
    const [after = '', nextCell = ''] = others.slice(0, 2).map(tidy);
    ruts.push({ written, hasCheckDigit: whole !== undefined, before, after, previousCell, nextCell });
    rest.push(...others);
  }
  return { ruts, rest: rest.map(trim).filter(Boolean) };
}

type Detail = keyof ListedDetails;

const LONGEST_CELL = 300;

/** A heading is the first of these that it matches, so the owner's e-mail is not the contact's. */
const HEADINGS: [Detail, RegExp][] = [
  ['owner', /^(nombre|correo|e?mail)?(del?)?(responsable|encargad[oa]|analista|acargo|asignad[oa]a?)$/],
  ['contactEmail', /^(correo(electronico)?|e?mail)(del?)?(contacto|cliente|empresa)?1?$/],
  [
    'contactPhone',
    /^(n|nro|numero)?(de)?(tel(efono)?|fono|cel(ular)?|movil|whatsapp)(del?)?(contacto|cliente|empresa)?1?$/,
  ],
  ['contactName', /^((nombre|persona)(del?)?)?contacto$/],
];

export const detailOf = (headingKey: string): Detail | undefined =>
  HEADINGS.find(([, pattern]) => pattern.test(headingKey))?.[0];

/** A row's owner and contact as they were written. Of two columns for one detail, the first that is filled counts. */
export function readDetails(columns: readonly (Detail | undefined)[], cells: readonly string[]): ListedDetails {
  const details: ListedDetails = {};
  for (const [index, detail] of columns.entries())
    if (detail && cells[index]) details[detail] ??= cells[index].slice(0, LONGEST_CELL);
  return details;
}
