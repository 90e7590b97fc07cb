import { valueIn } from '../engine/form.ts';
import { f29 } from '../forms/f29/lines.ts';
import { above } from '../rounding.ts';
import { declaredDebit } from './filings.ts';
import type { Month } from './month.ts';

/** Pesos that belong to one month and were declared in a later one. */
export interface TimingMove {
  kind: 'debit' | 'credit-note';
  from: Month;
  to: Month;
  amount: number;
}

/** Registered less declared, where that is beyond the tolerance either way; 0 otherwise, or without data. */
const beyond = (difference: number, tolerance: number): number =>
  Math.sign(difference) * above(Math.abs(difference), tolerance);

export const debitDifference = ({ sales, declared }: Month): number =>
  sales && declared ? beyond(sales.debit - declaredDebit(declared, sales.receiptsSeen), sales.tolerance) : 0;

export const creditNoteDifference = ({ purchases, declared }: Month): number =>
  purchases && declared
    ? beyond(purchases.creditNotesVat - valueIn(declared, f29.creditNotesReceived), purchases.tolerance)
    : 0;

function shift({ sales, purchases }: Month, kind: TimingMove['kind'], amount: number): void {
  if (kind === 'debit' && sales) sales.debit += amount;
  if (kind === 'credit-note' && purchases) {
    purchases.creditNotesVat += amount;
    purchases.credit -= amount;
  }
}

/** Moves, in the months' own totals, what was declared a little late. `months` are consecutive. */
export function moveTimingDifferences(months: readonly Month[]): TimingMove[] {
  const moves: TimingMove[] = [];
  const match = (kind: TimingMove['kind'], from: Month, to: Month | undefined) => {
    const differenceOf = kind === 'debit' ? debitDifference : creditNoteDifference;
    const amount = to ? Math.min(differenceOf(from), -differenceOf(to)) : 0;
    if (!to || amount <= 0) return;
    shift(from, kind, -amount);
    shift(to, kind, amount);
    moves.push({ kind, from, to, amount });
  };
  months.forEach((month, index) => {
    match('debit', month, months[index + 1]);
    match('credit-note', month, months[index + 1]);
    match('credit-note', month, months[index + 2]);
  });
  return moves;
}

/** Débito gaps that equal what some later month declared in excess. They are too late to be moved. */
export function laterMatches({ months }: { months: readonly Month[] }): TimingMove[] {
  const matches: TimingMove[] = [];
  for (const [index, from] of months.entries()) {
    const amount = debitDifference(from);
    const equals = (later: Month) =>
      debitDifference(later) < 0 &&
      Math.abs(amount + debitDifference(later)) <= (from.sales?.tolerance ?? 0) &&
      !matches.some(({ to }) => to === later);
    const to = amount > 0 && months.slice(index + 1).find(equals);
    if (to) matches.push({ kind: 'debit', from, to, amount });
  }
  return matches;
}
