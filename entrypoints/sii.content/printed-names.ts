import { BREAK, CELL, GLUE, plain } from './joints';
import { withoutRutLabel } from './labels';
import type { PrintedRut } from './printed-ruts';

export const LONGEST_NAME = 120;

const REACH = 240;
const WORD = String.raw`(?:\p{Lu}[\p{L}\d.'&-]*|&)`;
const CAPITALISED = `${WORD}(?: (?:(?:de|del|la|las|los|el|y|e) )*${WORD})+`;
const OPENS_WITH_NAME = new RegExp(`^[ ,:;|·/()–—-]*(${CAPITALISED})`, 'u');
const ENDS_WITH_NAME = new RegExp(String.raw`(?<!\p{L})(${CAPITALISED})[ ,:;|·/(–—-]*$`, 'u');
const LEGAL_FORM = /\s(?:spa|s\.?p\.a|ltda|limitada|s\.?a|e\.?i\.?r\.?l)\.?$/i;
const LEAD_IN = /^(?:(?:contribuyente|proveedor|cliente|emisor|receptor|bienvenid[oa]|sr|sra|señor(?:a|es)?)\.? )+/i;
/** Capitalised words that the SII's pages put beside a RUT, and that name nobody. */
const NOT_A_NAME =
  /(?<!\p{L})(?:rut|factura|boleta|nota|gu[ií]a|giro|sesi[oó]n|sii|ver|detalle|fecha|folio|per[ií]odo|nombre|raz[oó]n|total|formulario|registro|tributari[ao]|datos|estado|vigente|pendiente)(?!\p{L})/iu;
const NAME_LABEL =
  /(?:nombre o raz[oó]n social|raz[oó]n social|nombres?)(?: (?:del? )?(?:contribuyente|emisor|receptor|empresa|completo))?(?:\s?:\s?|[^\S ])([^\t\v\n:]{3,120})(?![^\t\v\n])/giu;

/** Text that may go in a form as a name. */
export function asName(text: string | undefined): string | null {
  const name = plain(text ?? '');
  return /\p{L}{2}/u.test(name) && name.length <= LONGEST_NAME ? name : null;
}

function likelyName(text: string | undefined): string | null {
  const words = text?.replace(LEAD_IN, '').replace(/ R\.?U\.?T\b.*$/i, '') ?? '';
  if (LEGAL_FORM.test(words)) return asName(words.replace(/(spa|limitada)\.$/i, '$1'));
  return words.includes(' ') && !NOT_A_NAME.test(words) ? asName(words.replace(/\.$/, '')) : null;
}

const spaced = (text = '') => plain(text.replace(new RegExp(`(?<=\\p{Ll}{2})${GLUE}(?=\\p{Lu})`, 'gu'), ' '));

/** A name in the same run of text as the RUT, or filling the next or the previous cell. */
export function nameBeside(text: string, { start, end }: PrintedRut): string | null {
  const after = text.slice(end, end + REACH);
  const before = text.slice(Math.max(0, start - REACH), start);
  const following = spaced(after.split(BREAK)[after.startsWith(CELL) ? 1 : 0]);
  const preceding = withoutRutLabel(spaced(before.split(BREAK).at(before.endsWith(CELL) ? -2 : -1)));
  const next = likelyName(OPENS_WITH_NAME.exec(following)?.[1]);
  const previous = likelyName(ENDS_WITH_NAME.exec(preceding)?.[1]);
  // In "A SpA (RUT), B SpA (RUT)", what follows the first RUT is the second one's name.
  if (previous && (!next || /^\)|^[,;]/.test(following))) return previous;
  return /^\)?[,;]/.test(following) ? null : next;
}

export interface PrintedName {
  name: string;
  index: number;
}

/** Names between two places that need no RUT beside them: after "Razón social:", or a company's on a line of its own. */
export function namesBetween(text: string, from: number, to: number): PrintedName[] {
  const stretch = text.slice(from, to);
  const labelled = [...stretch.matchAll(NAME_LABEL)].flatMap((match) => {
    const name = asName(withoutRutLabel(plain(match[1] ?? '')));
    return name && !/^(?:rut|dv|raz[oó]n|fecha|folio|giro)\b/i.test(name) ? [{ name, index: from + match.index }] : [];
  });
  if (labelled.length > 0) return labelled;
  return [...stretch.matchAll(/(?<=[\v\n])[^\t\v\n:]{5,120}(?=[\v\n]|$)/g)].flatMap((match) => {
    const name = plain(match[0]);
    return LEGAL_FORM.test(name) && /^[\p{Lu}\d]/u.test(name) ? [{ name, index: from + match.index }] : [];
  });
}
