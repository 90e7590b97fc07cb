import { isOpen } from '../../../../lib/domain/open-finding.ts';
import type { Period } from '../../../../lib/domain/period.ts';
import type { Amendment } from '../../engine/finding.ts';
import { type Line, valueIn, workedOut } from '../../engine/form.ts';
import { type Facts, formContextOf } from '../../facts/facts.ts';
import { debitLines } from '../../facts/filings.ts';
import { LEAST_TOLERANCE } from '../../facts/registered.ts';
import { creditNoteDifference, laterMatches } from '../../facts/timing.ts';
import type { Batch } from '../../forms/f29/batch.ts';
import type { CorrectedForm } from '../../forms/f29/corrections/corrected-form.ts';
import { lineGaps, place } from '../../forms/f29/line-gaps.ts';
import { f29, sums } from '../../forms/f29/lines.ts';
import { sum } from '../../rounding.ts';
import { leftBefore, mostBroughtIn, OTHER_BALANCES } from './balances.ts';
import { aboveCarriedTolerance, carriedExcess, declaredCarries } from './carried-credit.ts';
import { replayOf, type Step } from './replay/replay.ts';
import { debitUnderdeclared } from './rules/debit-underdeclared.ts';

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

/** Débito of an earlier month that this one declared leaves it, once the plan puts it where it belongs. */
function withdrawLateDebit({ month, declared, known, examination, add }: CorrectedForm): void {
  const isPlanned = (period: Period) =>
    examination.raised.some(
      (each) =>
        each.rule === debitUnderdeclared.id && each.period === period && each.class === 'determined' && isOpen(each),
    );
  const pesos = sum(laterMatches(known), ({ from, to, amount }) =>
    to === month && isPlanned(from.period) ? amount : 0,
  );
  if (!month.sales || pesos === 0) return;
  const gaps = lineGaps(
    debitLines(month.sales.receiptsSeen),
    -1,
    declared,
    month.sales.batches,
    formContextOf(month, known),
  );
  for (const amendment of place(pesos, gaps, -1, f29.invoicesIssued)) add(...amendment);
}

/** A balance falls to what the return before allows, where it was overstated or that return's correction lowered it. */
function lowerBalances({ month, declared, findings, known, corrected, moveTo }: CorrectedForm): void {
  for (const line of OTHER_BALANCES) {
    const claimed = valueIn(declared, line);
    if (claimed === 0) continue;
    const [was = claimed, is = claimed] = [known, corrected].map((facts) => {
      const left = leftBefore(line, month.period, facts);
      return left === null ? claimed : mostBroughtIn(line, left, month);
    });
    const isOverstated = findings.some(({ correction }) => correction?.kind === 'balance' && correction.line === line);
    // An excess that was explained stays. One that only awaited its UTM goes with the balance under it.
    const followsBefore = is < was && carriedExcess(claimed, was, month.period, known.parameters) === 0;
    const allowed = isOverstated || followsBefore ? is : Math.max(is, claimed - (was - is));
    if (isOverstated || aboveCarriedTolerance(claimed - allowed, month.period, known.parameters) > 0)
      moveTo(line, Math.min(claimed, allowed));
  }
}

/** The replay's differences, the credit that the month may bring in, and the IVA that they leave. */
export function correctVat(form: CorrectedForm): void {
  const { month, known, corrected, examination, add, moveTo, growthOf, retotal } = form;
  const [step, soFar] = [known, corrected].map((facts) =>
    replayOf(facts, examination).find((each) => each.month.period === month.period),
  );
  if (!step || !soFar) return;
  for (const [line, pesos] of vatAmendments(step, form)) add(line, pesos);
  withdrawLateDebit(form);
  lowerBalances(form);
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
