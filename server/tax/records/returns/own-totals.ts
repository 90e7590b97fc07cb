import { formatPesos } from '../../../../lib/domain/pesos.ts';

/** The terms of each total on the form. A negative number is a code that subtracts. */
const DEBITS = [502, 717, 764, 111, 759, 513, 517, 501, 154, 518, 713, 741, 791, -510, -709, -734];
const CREDITS = [
  520, 762, 766, 525, 532, 535, 553, 504, 164, 127, 544, 523, 712, 757, -528, -593, -594, -592, -539, -718, -790,
];
const SUBTOTAL = [89, 48, 151, 153, 49, 155, 62, -723];

/** Counts, bases and later totals: no term of code 595 hides among them. */
const NO_TERM_OF_SUBTOTAL = [
  20, 77, 91, 92, 93, 94, 110, 115, 142, 500, 503, 509, 511, 512, 514, 516, 519, 521, 524, 527, 531, 534, 536, 537, 538,
  547, 562, 563, 564, 584, 585, 586, 595, 708, 714, 715, 716, 755, 758, 761, 763, 765, 795,
];
const KNOWN = new Set(
  [...DEBITS, ...CREDITS, ...SUBTOTAL, ...NO_TERM_OF_SUBTOTAL].map((code) => String(Math.abs(code))),
);

/** A tax credit, a loss or a suspension, any of which lowers the PPM below base times rate. */
const PPM_RELIEFS = [68, 30, 750];
const ROUNDING = 2;

const sumOf = (codes: Readonly<Record<string, number>>, terms: number[]): number =>
  terms.reduce((total, term) => total + Math.sign(term) * (codes[Math.abs(term)] ?? 0), 0);

/** Codes 538 and 537 where they were not printed, if the rest of the return confirms the sums of their terms. */
export function impliedTotals(codes: Readonly<Record<string, number>>): Record<string, number> {
  const sums = Object.entries({ 538: sumOf(codes, DEBITS), 537: sumOf(codes, CREDITS) });
  const implied = Object.fromEntries(sums.filter(([code, sum]) => sum !== 0 && !(code in codes)));
  return mismatchInOwnTotals({ ...codes, ...implied }) === null ? implied : {};
}

/**
 * The SII's own program adds a return up before it accepts it, so a printed one that does not add up was most likely
 * misread. Says where, or null if it adds up.
 */
export function mismatchInOwnTotals(codes: Readonly<Record<string, number>>): string | null {
  const at = (code: number): number => codes[code] ?? 0;
  const sum = (terms: number[]): number => sumOf(codes, terms);
  const payable = Math.max(0, at(538) - at(537));
  const ppm = Math.round((at(563) * at(115)) / 100);
  const checks: [code: number, expected: number, applies: boolean][] = [
    [538, sum(DEBITS), true],
    [537, sum(CREDITS), true],
    [77, Math.max(0, at(537) - at(538)), true],
    // Postponed IVA (755) usually leaves code 89, but not always.
    [89, payable - at(755), at(89) !== payable],
    [62, ppm, at(62) < ppm && !PPM_RELIEFS.some((code) => code in codes)],
    [595, sum(SUBTOTAL), 595 in codes && Object.keys(codes).every((code) => KNOWN.has(code))],
    [91, Math.max(0, at(547)), 547 in codes],
  ];
  const failed = checks.find(([code, expected, applies]) => applies && Math.abs(at(code) - expected) > ROUNDING);
  if (!failed) return null;
  const [code, expected] = failed;
  return `el código ${code} se leyó como ${formatPesos(at(code))}, pero los demás códigos dan ${formatPesos(expected)}`;
}
