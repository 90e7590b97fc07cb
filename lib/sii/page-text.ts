/** The SII's pages are mostly ISO-8859-1 and its services UTF-8, whatever they declare. */
export function decodeText(bytes: Uint8Array): string {
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    return new TextDecoder('windows-1252').decode(bytes);
  }
}

const ACCENTS: Record<string, string> = { acute: '\u0301', tilde: '\u0303', uml: '\u0308' };
const SYMBOLS: Record<string, string> = {
  amp: '&',
  lt: '<',
  gt: '>',
  quot: '"',
  apos: "'",
  nbsp: ' ',
  deg: '°',
  ordm: 'º',
  iquest: '¿',
};

export const decodeEntities = (html: string): string =>
  html.replace(
    /&(?:#(x[\da-f]{1,4}|\d{1,5})|([a-z])(acute|tilde|uml)|([a-z]+));/gi,
    (all, code, letter, accent, name) => {
      if (code) return String.fromCodePoint(Math.max(32, Number(`0${code}`)));
      return letter ? `${letter}${ACCENTS[accent.toLowerCase()]}`.normalize() : (SYMBOLS[name] ?? all);
    },
  );

/** An HTML fragment as one line of plain text. The SII cuts some short, in the middle of a tag. */
export const plainText = (html: string): string =>
  decodeEntities(html.replace(/<\/?(?:b|i|u|a|em|strong|span)\b[^>]*>/gi, '').replace(/<\/?[a-z][^>]*(?:>|$)/gi, ' '))
    .replace(/\s+/g, ' ')
    .trim();
