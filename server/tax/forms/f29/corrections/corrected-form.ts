import type { Amendment, Raised } from '../../../engine/finding.ts';
import { type Codes, type Line, statedTotal, valueIn, workedOut } from '../../../engine/form.ts';
import { type Facts, formContextOf } from '../../../facts/facts.ts';
import { debitLines, type FiledReturn } from '../../../facts/filings.ts';
import type { Month } from '../../../facts/month.ts';
import { LEAST_TOLERANCE } from '../../../facts/registered.ts';
import { creditNoteDifference } from '../../../facts/timing.ts';
import { sum } from '../../../rounding.ts';
import type { Step } from '../../../taxes/iva/replay/replay.ts';
import type { Batch } from '../batch.ts';
import { lineGaps, place } from '../line-gaps.ts';
import { type F29Line, f29, LINES, sums } from '../lines.ts';
import { evaluate } from '../measures.ts';

/** Totals move by what their terms do, so that a code that the table does not know keeps its part in them. */
const TOTALS = [f29.totalDebits, f29.totalCredits, f29.ilaDebits, f29.ilaCredits, f29.retainedDue];

const withAbsentTotals = (form: { codes: Codes }) => ({
  codes: { ...Object.fromEntries(TOTALS.map((total) => [total.code, workedOut(form, total)])), ...form.codes },
});

function vatAmendments(
  { month, figures }: Step,
  declared: FiledReturn,
  findings: readonly Raised[],
  facts: Facts,
): Amendment[] {
  const { sales, purchases } = month;
  const context = formContextOf(month, facts);
  // The replay counts every credit note, late or not, until its finding is conceded.
  const sold =
    sales?.batches.map((batch): Batch => (batch.role === 'late' ? { ...batch, role: 'plain' } : batch)) ?? [];
  const conceded = sum(findings, ({ correction, amount }) => (correction?.kind === 'late-notes' ? amount : 0));
  const lateNotes = {
    line: f29.creditNotesIssued,
    sign: -1,
    short: Math.min(conceded, valueIn(declared, f29.creditNotesIssued)),
  } as const;
  const debit = lineGaps(debitLines(sales?.receiptsSeen ?? false), 1, declared, sold, context);
  // Credit notes deducted a month or two later stay where they are.
  const credit = (
    purchases
      ? lineGaps(sums.credit, -1, declared, purchases.batches, { ...context, taxedShare: 1, takesCredit: true })
      : []
  ).map((gap) => (gap.line === f29.creditNotesReceived ? { ...gap, short: creditNoteDifference(month) } : gap));
  // A doubted invoice is in the register, so no line is short of it: it leaves the lines that have credit.
  const claimed = credit
    .filter(({ sign }) => sign > 0)
    .map((gap) => ({ ...gap, short: Math.min(gap.declared, gap.registered) }));
  return [
    ...place(figures?.debitGap ?? 0, [lateNotes, ...debit], 1, f29.invoicesIssued),
    ...place(figures?.creditExcess ?? 0, [...credit, ...claimed], -1, f29.invoicesReceived),
  ];
}

/** The count of a line's documents, where the corrected line is just what its register gives. */
function countsOf(codes: Codes, changed: readonly Line[], month: Month, facts: Facts): Codes {
  const context = formContextOf(month, facts);
  return Object.fromEntries(
    LINES.filter((line) => changed.includes(line)).flatMap((line) => {
      const batches = line.from && month[line.from.side]?.batches;
      const registered = line.from && batches && evaluate(line.from, batches, context);
      return line.count && registered?.pesos === valueIn({ codes }, line) && registered
        ? [[line.count, registered.count]]
        : [];
    }),
  );
}

/** A filed month's whole form, with the replay's differences, its findings' amendments and the credit that it may bring in. */
export function correctedForm(
  step: Step,
  declared: FiledReturn,
  carriedIn: number,
  findings: readonly Raised[],
  facts: Facts,
): Codes {
  const codes: Record<string, number> = { ...declared.codes };
  const form = { codes };
  const add = (line: Line, pesos: number) => {
    if (pesos !== 0) codes[line.code] = valueIn(form, line) + pesos;
  };
  const moveTo = (line: F29Line, pesos: number) => add(line, pesos - valueIn(form, line));
  const growthOf = (line: F29Line) =>
    workedOut(withAbsentTotals(form), line) - workedOut(withAbsentTotals(declared), line);

  const amendments = [...vatAmendments(step, declared, findings, facts), ...findings.flatMap(({ amends }) => amends)];
  for (const [line, pesos] of amendments) add(line, pesos);
  Object.assign(
    codes,
    countsOf(
      codes,
      amendments.map(([line]) => line),
      step.month,
      facts,
    ),
  );
  moveTo(f29.carriedIn, carriedIn);
  for (const total of TOTALS) if (growthOf(total) !== 0) moveTo(total, statedTotal(declared, total) + growthOf(total));

  const { unpaid, carriedOut } = step.adjustment;
  const isOff = (line: F29Line, pesos: number) =>
    growthOf(line) !== 0 || Math.abs(pesos - valueIn(form, line)) > LEAST_TOLERANCE;
  const due = Math.max(0, workedOut(form, f29.vatDue) - unpaid);
  if (isOff(f29.vatDue, due))
    moveTo(f29.vatDue, growthOf(f29.vatDue) === 0 ? Math.max(due, valueIn(form, f29.vatDue)) : due);
  const left = workedOut(form, f29.carriedOut) + carriedOut;
  if (isOff(f29.carriedOut, left))
    moveTo(f29.carriedOut, growthOf(f29.carriedOut) === 0 ? Math.min(left, valueIn(form, f29.carriedOut)) : left);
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
