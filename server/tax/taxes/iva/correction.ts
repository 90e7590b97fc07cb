import type { Amendment } from '../../engine/finding.ts';
import { type Line, valueIn, workedOut } from '../../engine/form.ts';
import { type Facts, formContextOf } from '../../facts/facts.ts';
import { debitLines } from '../../facts/filings.ts';
import { LEAST_TOLERANCE } from '../../facts/registered.ts';
import { creditNoteDifference } from '../../facts/timing.ts';
import type { Batch } from '../../forms/f29/batch.ts';
import type { CorrectedForm } from '../../forms/f29/corrections/corrected-form.ts';
import { lineGaps, place } from '../../forms/f29/line-gaps.ts';
import { f29, sums } from '../../forms/f29/lines.ts';
import { sum } from '../../rounding.ts';
import { aboveCarriedTolerance, declaredCarries } from './carried-credit.ts';
import { replayOf, type Step } from './replay/replay.ts';

function vatAmendments({ month, figures }: Step, { declared, findings, known }: CorrectedForm): Amendment[] {
  const { sales, purchases } = month;
  const context = formContextOf(month, known);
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

/** What both the replay and the earlier returns, as corrected, let a filed month bring in. */
function creditBroughtIn({ month, figures, adjustment }: Step, facts: Facts): number {
  const replayed = figures?.carriedIn ?? 0;
  const byReturns = declaredCarries(facts).get(month.period);
  if (!byReturns) return replayed;
  const allowed = byReturns.allowed + adjustment.carriedIn;
  return aboveCarriedTolerance(replayed - allowed, month.period, facts.parameters) > 0 ? allowed : replayed;
}

/** The replay's differences, the credit that the month may bring in, and the IVA that they leave. */
export function correctVat(form: CorrectedForm): void {
  const { month, known, corrected, examination, add, moveTo, growthOf, retotal } = form;
  const [step, soFar] = [known, corrected].map((facts) =>
    replayOf(facts, examination).find((each) => each.month.period === month.period),
  );
  if (!step || !soFar) return;
  for (const [line, pesos] of vatAmendments(step, form)) add(line, pesos);
  moveTo(f29.carriedIn, creditBroughtIn(soFar, corrected));
  retotal(f29.totalDebits, f29.totalCredits);

  const { unpaid, carriedOut } = step.adjustment;
  const isOff = (line: Line, pesos: number) =>
    growthOf(line) !== 0 || Math.abs(pesos - valueIn(form, line)) > LEAST_TOLERANCE;
  const due = Math.max(0, workedOut(form, f29.vatDue) - unpaid);
  if (isOff(f29.vatDue, due))
    moveTo(f29.vatDue, growthOf(f29.vatDue) === 0 ? Math.max(due, valueIn(form, f29.vatDue)) : due);
  const left = workedOut(form, f29.carriedOut) + carriedOut;
  if (isOff(f29.carriedOut, left))
    moveTo(f29.carriedOut, growthOf(f29.carriedOut) === 0 ? Math.min(left, valueIn(form, f29.carriedOut)) : left);
}
