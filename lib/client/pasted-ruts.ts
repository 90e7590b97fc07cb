export interface ListedRut {
  /** As it was written: the server says whether it is valid. */
  rut: string;
  name: string | null;
}

/** A word that starts with four digits and may hold a mistyped RUT; shorter numbers are ordinals or part of a name. */
const RUT_LIKE = /(?<![\p{L}\d.])(?=(?:[\dk]\.?){4})\d[\dk.]*(?:\s*\p{Dash}\s*[\dk])?(?![\p{L}\d])/giu;

const digitsOf = (text: string) => text.replace(/\D/g, '').length;

function readLine(line: string): ListedRut[] {
  const found = line.match(RUT_LIKE) ?? [];
  // Beside a whole RUT, a short bare number is a year or a code.
  const ruts = found.length > 1 ? found.filter((text) => /\p{Dash}/u.test(text) || digitsOf(text) >= 7) : found;
  const cells = ruts.reduce((rest, rut) => rest.replace(rut, '\t'), line).split(/[\t;]/);
  const name = ruts.length === 1 ? cells.find((cell) => /\p{L}/u.test(cell)) : undefined;
  return ruts.map((rut) => ({
    rut: rut.slice(0, 40),
    name: name?.replace(/^[\s,]+|[\s,]+$/g, '').slice(0, 200) ?? null,
  }));
}

/** RUTs pasted from a spreadsheet or typed one after another, each with the name beside it. */
export const readPastedRuts = (text: string): ListedRut[] => text.split(/[\r\n]+/).flatMap(readLine);
