import type { Examination } from '../../../engine/examine.ts';
import type { Raised } from '../../../engine/finding.ts';
import { type Codes, type Line, statedTotal, valueIn, workedOut } from '../../../engine/form.ts';
import { type Facts, formContextOf } from '../../../facts/facts.ts';
import type { FiledReturn } from '../../../facts/filings.ts';
import type { Month } from '../../../facts/month.ts';
import { f29, LINES, lineOf } from '../lines.ts';
import { evaluate } from '../measures.ts';

const TOTALS = [f29.totalDebits, f29.totalCredits, f29.ilaDebits, f29.ilaCredits, f29.retainedDue];

function withAbsentTotals(form: { codes: Codes }) {
  const absent = TOTALS.filter((total) => !(total.code in form.codes) && workedOut(form, total) !== 0);
  if (absent.length === 0) return form;
  return {
    codes: { ...form.codes, ...Object.fromEntries(absent.map((total) => [total.code, workedOut(form, total)])) },
  };
}

/** A filed month, and what its correction is made from. */
export interface Correcting {
  month: Month;
  declared: FiledReturn;
  /** The month's open determined findings. */
  findings: readonly Raised[];
  examination: Examination;
  known: Facts;
  /** With the earlier returns as corrected. */
  corrected: Facts;
}

export interface CorrectedForm extends Correcting {
  codes: Codes;
  add(line: Line, pesos: number): void;
  moveTo(line: Line, pesos: number): void;
  /** How far a formula has moved from the filed return's. */
  growthOf(line: Line): number;
  /** Totals move by what their terms do, so that a code that the table does not know keeps its part in them. */
  retotal(...totals: Line[]): void;
}

/** The count of a line's documents, where the corrected line is just what its register gives. */
function recount(form: CorrectedForm): void {
  const { month, declared, known } = form;
  const context = formContextOf(month, known);
  for (const line of LINES) {
    const [count, batches] = [lineOf(line.count ?? ''), line.from && month[line.from.side]?.batches];
    if (!count || !line.from || !batches || valueIn(form, line) === valueIn(declared, line)) continue;
    const registered = evaluate(line.from, batches, context);
    if (registered.pesos === valueIn(form, line)) form.moveTo(count, registered.count);
  }
}

/** A filed month's whole form, with its findings' amendments and what each tax makes of them. */
export function correctedForm(correcting: Correcting, byTaxes: (form: CorrectedForm) => void): Codes {
  const { declared, findings } = correcting;
  const codes: Record<string, number> = { ...declared.codes };
  const add = (line: Line, pesos: number) => {
    if (pesos !== 0) codes[line.code] = valueIn({ codes }, line) + pesos;
  };
  const moveTo = (line: Line, pesos: number) => add(line, pesos - valueIn({ codes }, line));
  const growthOf = (line: Line) =>
    workedOut(withAbsentTotals({ codes }), line) - workedOut(withAbsentTotals(declared), line);
  const retotal = (...totals: Line[]) => {
    for (const total of totals)
      if (growthOf(total) !== 0) moveTo(total, statedTotal(declared, total) + growthOf(total));
  };
  const form = { ...correcting, codes, add, moveTo, growthOf, retotal };

  for (const [line, pesos] of findings.flatMap(({ amends }) => amends)) add(line, pesos);
  byTaxes(form);
  recount(form);
  retotal(f29.ilaDebits, f29.ilaCredits, f29.retainedDue);
  if (valueIn(form, f29.ilaDebits) !== valueIn(declared, f29.ilaDebits))
    for (const line of [f29.ilaDue, f29.ilaCarriedOut]) moveTo(line, workedOut(withAbsentTotals(form), line));

  // A table may leave these totals out, and they then stay out.
  const front = growthOf(f29.subtotal);
  const whole = front + growthOf(f29.totalDetermined);
  const [subtotal, determined] = [f29.subtotal, f29.totalDetermined].map(
    (line) => line.code in codes || valueIn(declared, f29.toPay) + workedOut(declared, line) === 0,
  );
  if (subtotal) add(f29.subtotal, front);
  if (determined) add(f29.totalDetermined, whole);
  const toPay = determined ? workedOut(form, f29.toPay) : Math.max(0, valueIn(form, f29.toPay) + whole);
  if (f29.toPayLate.code in codes) add(f29.toPayLate, toPay - valueIn(form, f29.toPay));
  moveTo(f29.toPay, toPay);
  return codes;
}
