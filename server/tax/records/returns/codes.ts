import { CellFault, readDecimal, readWhole } from '../../formats/table/numbers.ts';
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

/** `089`, `89`, `[89]` and `Código 89` are all `89`. */
export function readCode(cell: string): string | null {
  const digits = /^(?:c(?:[oó]d(?:igo)?)?[\s._]*)?[[(']?(\d{1,4})(?:[.,]0+)?[\])]?(?:[\s:-]+\p{L}.*)?$/iu.exec(
    cell.normalize('NFKC'),
  )?.[1];
  return Number(digits) > 0 ? String(Number(digits)) : null;
}

export function readCodeValue(code: string, cell: string): number | CellFault {
  const unit = lineOf(code)?.unit;
  if (unit === 'percent') {
    const rate = readDecimal(cell);
    return typeof rate === 'number' && rate > 100
      ? new CellFault(code === String(f29.ppmRate.code) ? 'no es una tasa de PPM' : 'no es un porcentaje')
      : rate;
  }
  const whole = readWhole(cell);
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
