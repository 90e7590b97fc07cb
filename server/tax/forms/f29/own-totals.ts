import { formatPesos } from '../../../../lib/domain/pesos.ts';
import { type Codes, type Line, valueIn, workedOut } from '../../engine/form.ts';
import { f29, lineOf } from './lines.ts';

const ROUNDING = 2;
const SIDES = [f29.totalDebits, f29.totalCredits];

const wordMismatch = ({ code }: Line, read: number, expected: number): string =>
  `el código ${code} se leyó como ${formatPesos(read)}, pero los demás códigos dan ${formatPesos(expected)}`;

export function mismatchIn(codes: Codes, lines: readonly Line[]): string | null {
  const failed = lines.find((line) => Math.abs(valueIn({ codes }, line) - workedOut({ codes }, line)) > ROUNDING);
  return failed ? wordMismatch(failed, valueIn({ codes }, failed), workedOut({ codes }, failed)) : null;
}

const PAYABLE = [f29.subtotal, f29.totalDetermined, f29.toPay];

/** What a table may leave out, and still count. */
const IMPLIED = new Set(PAYABLE.flatMap(({ code, terms }) => [code, ...(terms?.subtracts ?? [])]));

/** The first total to pay that is below its terms. It may be above them, since a source may omit one. */
export function firstShortPayable(codes: Codes): { line: Line; least: number } | undefined {
  const of = (line: Line) => valueIn({ codes }, line);
  // Postponed IVA usually leaves code 89, but not always.
  const staysInDue =
    of(f29.vatDue) >= of(f29.totalDebits) - of(f29.totalCredits) ? Math.min(of(f29.postponed), of(f29.vatDue)) : 0;
  const at = (code: number): number =>
    code === f29.vatDue.code
      ? of(f29.vatDue) - staysInDue
      : (codes[code] ?? (IMPLIED.has(code) ? (lineOf(code)?.formula?.(at) ?? 0) : 0));
  return PAYABLE.filter(({ code }) => code in codes)
    .map((line) => ({ line, least: line.formula?.(at) ?? 0 }))
    .find(({ line, least }) => least - of(line) > ROUNDING);
}

function shortPayable(codes: Codes): string | null {
  const short = firstShortPayable(codes);
  return short ? wordMismatch(short.line, valueIn({ codes }, short.line), short.least) : null;
}

/** Says where a return's terms miss its totals, which puts it in doubt whatever its source. */
export const mismatchInSides = (codes: Codes): string | null => mismatchIn(codes, SIDES) ?? shortPayable(codes);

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
  return (
    mismatchIn(codes, [...SIDES, ...checks.flatMap(([line, applies]) => (applies ? line : []))]) ?? shortPayable(codes)
  );
}

/** The totals of débitos and créditos where they were not given, if the rest of the return confirms their terms. */
export function impliedTotals(codes: Codes): Record<string, number> {
  const absent = SIDES.filter((line) => !(line.code in codes) && workedOut({ codes }, line) !== 0);
  const implied = Object.fromEntries(absent.map((line) => [line.code, workedOut({ codes }, line)]));
  return absent.length > 0 && mismatchInOwnTotals({ ...codes, ...implied }) === null ? implied : {};
}
