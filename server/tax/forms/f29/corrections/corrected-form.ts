import type { Examination } from '../../../engine/examine.ts';
import type { Raised } from '../../../engine/finding.ts';
import { type Codes, type Line, statedTotal, valueIn, withTotals, workedOut } from '../../../engine/form.ts';
import { type Facts, formContextOf } from '../../../facts/facts.ts';
import type { FiledReturn } from '../../../facts/filings.ts';
import type { Month } from '../../../facts/month.ts';
import { F29, f29, LINES, lineOf } from '../lines.ts';
import { evaluate } from '../measures.ts';
import { firstShortPayable } from '../own-totals.ts';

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

const SET_OFFS = [f29.advanceUsed, f29.trainingCredit];
const SETTLED_BY_TAXES = [...TOTALS, f29.postponed, f29.vatDue, f29.carriedOut, f29.ppm];

/** A return's remaining formulas, worked out from what each tax has settled and from any set-offs given. */
function totalled(form: { codes: Codes }, setOffs: [Line, number][] = []): { codes: Codes } {
  const { codes } = withAbsentTotals(form);
  const settled = [...SETTLED_BY_TAXES.map((line) => [line, valueIn({ codes }, line)] as const), ...setOffs];
  return { codes: withTotals(F29, codes, Object.fromEntries(settled.map(([{ code }, pesos]) => [code, pesos]))) };
}

/** What is set off stands as declared or amended, less what the correction takes from its credit. */
function setOffsOf(form: { codes: Codes }, declared: FiledReturn): [Line, number][] {
  const [mostBefore, most] = [totalled(declared), totalled(form)];
  return SET_OFFS.map((line) => {
    const unbacked = Math.max(0, valueIn(declared, line) - valueIn(mostBefore, line));
    return [line, Math.min(valueIn(form, line), valueIn(most, line) + unbacked)];
  });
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

  const before = totalled(
    declared,
    SET_OFFS.map((line) => [line, valueIn(declared, line)]),
  );
  const after = totalled(form, setOffsOf(form, declared));
  for (const line of LINES) {
    const [was, is] = [valueIn(before, line), valueIn(after, line)];
    if (!line.formula || SETTLED_BY_TAXES.includes(line) || is === was) continue;
    // A table may leave these totals out, and they then stay out.
    const mayBeLeftOut = line === f29.subtotal || line === f29.totalDetermined || line === f29.toPayLate;
    if (mayBeLeftOut && !(line.code in codes) && (was !== 0 || line === f29.toPayLate)) continue;
    const stated = valueIn(declared, line);
    moveTo(line, stated < 0 ? stated + is - was : Math.max(0, (stated || Math.min(0, was)) + is - was));
  }
  // A subtotal that the filed return left out may never have reached its total to pay.
  for (let short = firstShortPayable(codes); short; short = firstShortPayable(codes)) moveTo(short.line, short.least);
  return codes;
}
