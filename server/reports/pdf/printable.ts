/** Anything but the Latin letters and the symbols that Roboto has glyphs for. */
const BEYOND_THE_FONT = /[^\n -~\u00a0-\u00ac\u00ae-\u017f\u0391-\u03a1\u03a3-\u03c9–—‘’“”•…€−≈≠≤≥]/gu;

const STAND_INS: Record<string, string> = { '→': '->', '←': '<-', '\u00ad': '' };

function standIn(character: string): string {
  if (/[\p{Cc}\p{Z}]/u.test(character)) return ' ';
  if (/\p{Pd}/u.test(character)) return '-';
  const plain = character.normalize('NFKD').replace(/[\p{M}\p{Cf}]/gu, '');
  return STAND_INS[character] ?? plain.replace(BEYOND_THE_FONT, '?');
}

/** A character that the font lacks would print as an empty box. */
export const printable = (text: string): string => text.normalize('NFC').replace(BEYOND_THE_FONT, standIn);

/** A copy of plain data with every text made printable. */
export const withPrintableTexts = <Data>(data: Data): Data =>
  JSON.parse(JSON.stringify(data), (_key, value) => (typeof value === 'string' ? printable(value) : value));

/** One line of at most this many characters. */
export function clip(text: string, most: number): string {
  const line = text.replace(/\s+/g, ' ').trim();
  return line.length <= most ? line : `${line.slice(0, most - 1).trimEnd()}…`;
}

/** A generous guess at a character's width in Roboto, in ems. */
const emsOf = (character: string): number =>
  /[ .,il]/.test(character) ? 0.29 : /[MWmw@%—…ÆŒæœ]/.test(character) ? 0.92 : /\p{Lu}/u.test(character) ? 0.7 : 0.58;

/** As much as fits in this many ems, for where a second line would cost a page. */
export function clipToWidth(text: string, ems: number): string {
  let used = 0;
  const tooWide = [...clip(text, 400)].findIndex((character) => {
    used += emsOf(character);
    return used > ems - 1;
  });
  return clip(text, tooWide < 0 ? 400 : tooWide + 1);
}

/** The font size, at most the one wanted, at which a text stays on one line. An amount must never break in two. */
export const sizeToFit = (text: string, points: number, wanted: number): number =>
  Math.min(wanted, points / [...text].reduce((ems, character) => ems + emsOf(character), 0));

/** A generous guess at the points that a text takes when wrapped in a column. */
export function heightOf(text: string, points: number, fontSize: number): number {
  const width = fontSize * [...text].reduce((ems, character) => ems + emsOf(character), 0);
  return Math.ceil(width / points) * fontSize * 1.35;
}
