import type { Period } from '../../../../lib/domain/period.ts';
import { CellFault, readPesos } from '../../formats/table/numbers.ts';
import { addUp, F22, f22Of } from '../../forms/f22/lines.ts';
import { buildParameters } from '../../parameters/parameters.ts';
import type { TaxReturn } from '../parts.ts';
import { emptyReturn } from '../returns/codes.ts';

/** Who the taxpayer is, where it lives and where it banks; and the dates and marks that are numbered like amounts. */
const NEVER_KEPT = new Set(
  [1, 2, 3, 5, 6, 7, 8, 9, 13, 14, 15, 48, 53, 55, 301, 306, 312, 315, 780, 903, 8809, 8811, 9306, 9920].map(String),
);

/** Null for what is not kept: those codes, and any text under a code that is not one of the form's amounts. */
export function readF22Value(code: string, cell: string): number | CellFault | null {
  if (NEVER_KEPT.has(code)) return null;
  const value = readPesos(cell.replace(/^\+/, ''));
  return value instanceof CellFault && !F22.lineOf(code) ? null : value;
}

export const periodOfTaxYear = (taxYear: number): Period => String(taxYear - 1);

export const describeF22 = (period: Period): string => `F22 del año tributario ${Number(period) + 1}`;

export const statesF22Line = ({ codes }: TaxReturn): boolean => Object.keys(codes).some(F22.lineOf);

/** Why a return's totals cannot be trusted, whoever's it is. */
export function mismatchInF22({ codes }: TaxReturn, period: Period): string | null {
  const parameters = buildParameters();
  const [asFirm = null, asPerson] = [false, true].map(
    (individual) => addUp(f22Of({ year: Number(period), parameters, individual }), codes).mismatch,
  );
  return asPerson ? asFirm : null;
}

/** A return from its printed or fetched codes, in doubt if one cannot be read or it does not add up. */
export function f22From(entries: readonly { code: string; value: string; line: number }[], period: Period): TaxReturn {
  const filed = emptyReturn();
  const faults: string[] = [];
  for (const { code: written, value: text, line } of entries) {
    const code = String(Number(written));
    const value = text === '' || !/^\d{1,4}$/.test(code) ? null : readF22Value(code, text);
    if (value === null) continue;
    if (value instanceof CellFault) faults.push(`no se entiende el valor del código ${code}`);
    else if ((filed.codes[code] ?? value) !== value) faults.push(`el código ${code} aparece con dos valores`);
    else [filed.codes[code], filed.lines[code]] = [value, line];
  }
  const cause = faults[0] ?? (statesF22Line(filed) ? mismatchInF22(filed, period) : 'no se encontró ningún código');
  return { ...filed, doubt: cause && `No cuadra, y puede haberse leído mal: ${cause}.` };
}
