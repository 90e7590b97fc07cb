import { CellFault, readDecimal, readWhole } from '../../formats/table/numbers.ts';
import type { TaxReturn } from '../parts.ts';

export const PPM_RATE = '115';
export const ORIGINAL_FILING_DATE = '9906';

/** The name, RUT, address, folio and period: the form numbers them as it does its amounts. */
export const IDENTITY_CODES = new Set(['1', '2', '3', '5', '6', '7', '8', '9', '15', '53', '55', '314', '315', '610']);

/** The form subtracts these, so a table may well show them negative. */
const SUBTRACTED = new Set(['510', '528', '593', '594', '709', '734', '736']);

/** The amounts that an assessment adds up: decimals in one of them mean that it was mangled. */
const ASSESSED = new Set(
  '20 39 48 49 62 77 89 91 92 93 94 111 142 151 153 155 501 502 504 510 513 517 520 525 528 532 535 537 538 544 547 553 554 563 593 594 595 709 717 723 734 736 755 759 762 764 766'.split(
    ' ',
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

/** `089`, `89`, `[89]` and `Código 89` are all `89`. */
export function readCode(cell: string): string | null {
  const digits = /^(?:c(?:[oó]d(?:igo)?)?[\s._]*)?[[(']?(\d{1,4})(?:[.,]0+)?[\])]?(?:[\s:-]+\p{L}.*)?$/iu.exec(
    cell.normalize('NFKC'),
  )?.[1];
  return Number(digits) > 0 ? String(Number(digits)) : null;
}

export function readCodeValue(code: string, cell: string): number | CellFault {
  if (code === PPM_RATE) {
    const rate = readDecimal(cell);
    return typeof rate === 'number' && rate > 100 ? new CellFault('no es una tasa de PPM') : rate;
  }
  const whole = readWhole(cell);
  if (typeof whole === 'number') return SUBTRACTED.has(code) ? Math.abs(whole) : whole;
  const decimal = ASSESSED.has(code) ? whole : readDecimal(cell);
  return decimal instanceof CellFault ? whole : decimal;
}

/** Null where the text names neither kind of return. */
export function isCorrection(text: string): boolean | null {
  if (/rectific|modificat/i.test(text)) return true;
  return /primitiva|original/i.test(text) ? false : null;
}
