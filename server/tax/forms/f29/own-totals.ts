import { formatPesos } from '../../../../lib/domain/pesos.ts';
import { type Codes, type Line, valueIn, workedOut } from '../../engine/form.ts';
import { f29, lineOf } from './lines.ts';

const ROUNDING = 2;
const SIDES = [f29.totalDebits, f29.totalCredits];

export function mismatchIn(codes: Codes, lines: readonly Line[]): string | null {
  const failed = lines.find((line) => Math.abs(valueIn({ codes }, line) - workedOut({ codes }, line)) > ROUNDING);
  if (!failed) return null;
  const [read, expected] = [valueIn({ codes }, failed), workedOut({ codes }, failed)].map((pesos) =>
    formatPesos(pesos),
  );
  return `el código ${failed.code} se leyó como ${read}, pero los demás códigos dan ${expected}`;
}

/** Says where the terms of the total of débitos or of créditos miss it, which puts any return in doubt. */
export const mismatchInSides = (codes: Codes): string | null => mismatchIn(codes, SIDES);

/**
 * The SII's own program adds a return up before it accepts it, so a printed one that does not add up was most likely
 * misread. Says where, or null if it adds up.
 */
export function mismatchInOwnTotals(codes: Codes): string | null {
  const at = (line: Line) => valueIn({ codes }, line);
  const has = ({ code }: Line) => code in codes;
  const checks: [Line, applies: boolean][] = [
    [f29.carriedOut, true],
    // Postponed IVA usually leaves code 89, but not always.
    [f29.vatDue, at(f29.vatDue) !== Math.max(0, at(f29.totalDebits) - at(f29.totalCredits))],
    [f29.ppm, at(f29.ppm) < workedOut({ codes }, f29.ppm) && ![f29.ppmCredit, f29.ppmSuspended].some(has)],
    // An unknown code may be one of its terms, and sources disagree on the sign of two known ones.
    [
      f29.subtotal,
      has(f29.subtotal) && Object.keys(codes).every(lineOf) && ![f29.insolvencySetOff, f29.provisionalIncome].some(has),
    ],
    [f29.toPay, has(f29.totalDetermined)],
  ];
  return mismatchIn(codes, [...SIDES, ...checks.flatMap(([line, applies]) => (applies ? line : []))]);
}

/** The totals of débitos and créditos where they were not given, if the rest of the return confirms their terms. */
export function impliedTotals(codes: Codes): Record<string, number> {
  const absent = SIDES.filter((line) => !(line.code in codes) && workedOut({ codes }, line) !== 0);
  const implied = Object.fromEntries(absent.map((line) => [line.code, workedOut({ codes }, line)]));
  return absent.length > 0 && mismatchInOwnTotals({ ...codes, ...implied }) === null ? implied : {};
}
