import { CellFault, readDecimal, readPesos } from '../../formats/table/numbers.ts';
import { f29, lineOf } from '../../forms/f29/lines.ts';
import type { TaxReturn } from '../parts.ts';

/** The form subtracts these, so a table may well show them negative. */
const SUBTRACTED = new Set(
  [f29.totalDebits, f29.totalCredits, f29.retainedDue, f29.ilaDebits, f29.ilaCredits].flatMap(
    ({ terms }) => terms?.subtracts ?? [],
  ),
);

export const emptyReturn = (): TaxReturn => ({
  folio: null,
  filedOn: null,
  originalFiledOn: null,
  isCorrection: null,
  codes: {},
  lines: {},
  doubt: null,
});

const CODE_WORD = 'c(?:o|[^ -~]{1,2})d(?:igo)?';
const LEADING = new RegExp(
  String.raw`^(?:(?:${CODE_WORD}|c)[\s._]*)?[[(']?(\d{1,4})(?:[.,]0+)?[\])]?(?:[\s:._\p{Pd}]+\p{L}.*)?$`,
  'iu',
);
const CALLED = new RegExp(
  String.raw`(?:(?<!\p{L})${CODE_WORD}s?|\bc\b)[\s._:#]*(?:n(?:ro|\S)?[\s.]*)?[[(]?(\d{1,4})(?!\d)`,
  'giu',
);
const BRACKETED = /[[(] ?(\d{1,4}) ?[\])]/g;
const JOINED = /\d\]? ?(?:[+/,-]|y) ?\[?(\d{2,4})(?![\d%])/g;

const codeOf = (digits: string | undefined): string | null => (Number(digits) > 0 ? String(Number(digits)) : null);

const codesIn = (text: string, pattern: RegExp): string[] => [
  ...new Set([...text.matchAll(pattern)].flatMap(([, digits]) => codeOf(digits) ?? [])),
];

/** `089`, `[89]`, `Código 89`, `89 - IVA` and `IVA determinado (cód. 89)` are all `89`. Null if it names several. */
export function readCode(cell: string): string | null {
  if (/^\d{1,4}$/.test(cell)) return codeOf(cell);
  const text = cell.normalize('NFKC');
  const called = codesIn(text, CALLED);
  const bracketed = codesIn(text, BRACKETED);
  // A bracket may also hold a year or a footnote's number.
  const known = bracketed.filter(lineOf);
  const leading = codeOf(LEADING.exec(text)?.[1]);
  const named = [called, known, leading ? [leading] : [], /[\])]$/.test(text) ? bracketed : []].find(
    ({ length }) => length > 0,
  );
  return named?.length === 1 && !codesIn(text, JOINED).some(lineOf) ? (named[0] ?? null) : null;
}

export function readCodeValue(code: string, cell: string): number | CellFault {
  const unit = lineOf(code)?.unit;
  if (unit === 'percent') {
    const rate = readDecimal(cell);
    return typeof rate === 'number' && rate > 100
      ? new CellFault(code === String(f29.ppmRate.code) ? 'no es una tasa de PPM' : 'no es un porcentaje')
      : rate;
  }
  const whole = readPesos(cell);
  if (typeof whole === 'number') return SUBTRACTED.has(Number(code)) ? Math.abs(whole) : whole;
  // Decimals in an amount mean that it was mangled.
  const decimal = unit === 'pesos' ? whole : readDecimal(cell);
  return decimal instanceof CellFault ? whole : decimal;
}

/** Null where the text names neither kind of return. */
export function isCorrection(text: string): boolean | null {
  if (/rectific|modificat/i.test(text)) return true;
  return /primitiva|original/i.test(text) ? false : null;
}
