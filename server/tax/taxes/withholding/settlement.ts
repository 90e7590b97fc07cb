import type { Input } from '../../../../lib/domain/inputs.ts';
import { addMonths, type Period, periodRange } from '../../../../lib/domain/period.ts';
import type { Flag } from '../../engine/finding.ts';
import { type Line, valueIn } from '../../engine/form.ts';
import { CLEAR, flagged, lackIf, missingData, NOT_APPLICABLE, type Verdict } from '../../engine/rule.ts';
import { derived } from '../../engine/tax-module.ts';
import { type Facts, monthAt } from '../../facts/facts.ts';
import type { Month } from '../../facts/month.ts';
import { LEAST_TOLERANCE } from '../../facts/registered.ts';
import { eachMonth, lacksOf, type MonthWith, meets } from '../../facts/scopes.ts';
import { f29 } from '../../forms/f29/lines.ts';
import { sum } from '../../rounding.ts';
import { withheldOf } from './facts.ts';

/** A tax withheld from other people's income: where its records say how much, and where the return hands it over. */
export interface Withholding {
  /** Follows `retenciones de`. */
  name: string;
  input: Input;
  lines: [Line, ...Line[]];
  withheldIn(month: Month): number | null;
}

export const FEES: Withholding = {
  name: 'honorarios',
  input: 'fees',
  lines: [f29.feesWithheld, f29.feesLoanWithheld],
  withheldIn: (month) => withheldOf(month).fees?.withheld ?? null,
};

export const WAGES: Withholding = {
  name: 'sueldos',
  input: 'payroll',
  lines: [f29.wagesWithheld, f29.wagesLoanWithheld],
  withheldIn(month) {
    const { payroll } = withheldOf(month);
    return payroll && payroll.tax + payroll.loan;
  },
};

/** A filed month that has its report. */
export interface Entry {
  month: MonthWith<'declared'>;
  withheld: number;
  declared: number;
  /** Of what it withheld, what no return has handed over. */
  open: number;
  /** Of what it declared, what no report shows as withheld. */
  unmatched: number;
}

const MONTHS_TO_PAY = 2;

const equal = (a: number, b: number): boolean => Math.abs(a - b) <= LEAST_TOLERANCE;

/**
 * The tax belongs to the month of payment, which no record shows. So a month that declared what it withheld is settled,
 * and among the others the oldest pesos declared pay the oldest withheld.
 */
export const settle = (withholding: Withholding, facts: Facts): Map<Period, Entry> => settlementsOf(facts)(withholding);

const settlementsOf = derived(({ months }: Facts) =>
  derived(({ lines, withheldIn }: Withholding) => {
    const entries = months.flatMap((month): Entry[] => {
      const withheld = withheldIn(month);
      if (withheld === null || !meets(month, ['declared'])) return [];
      const declared = sum(lines, (line) => valueIn(month.declared, line));
      const left = equal(withheld, declared) ? { open: 0, unmatched: 0 } : { open: withheld, unmatched: declared };
      return [{ month, withheld, declared, ...left }];
    });
    for (const debtor of entries)
      for (const payer of entries) {
        const paid = Math.max(0, Math.min(debtor.open, payer.unmatched));
        debtor.open -= paid;
        payer.unmatched -= paid;
      }
    return new Map(entries.map((entry) => [entry.month.period, entry]));
  }),
);

function withheldAt(period: Period, { withheldIn }: Withholding, facts: Facts): number | null {
  const month = monthAt(facts, period);
  return month ? withheldIn(month) : null;
}

const monthsToPay = (period: Period): Period[] => periodRange(addMonths(period, 1), addMonths(period, MONTHS_TO_PAY));

/** What stays open is short only once the next two months have had their chance to declare it. */
export function standingOf(
  { month: { period }, open, declared, withheld }: Entry,
  entries: ReadonlyMap<Period, Entry>,
  withholding: Withholding,
  facts: Facts,
): 'declared' | 'awaited' | 'short' {
  const next = entries.get(addMonths(period, 1));
  const before = withheldAt(addMonths(period, -1), withholding, facts) ?? 0;
  const paysAMonthLate = next && equal(declared, before) && equal(next.declared, withheld);
  if (open <= LEAST_TOLERANCE || paysAMonthLate) return 'declared';
  return monthsToPay(period).every((later) => entries.has(later)) ? 'short' : 'awaited';
}

export function checkWithholding(withholding: Withholding, facts: Facts, findingOf: (entry: Entry) => Flag): Verdict[] {
  const entries = settle(withholding, facts);
  const lacksIn = (period: Period) => [
    ...lacksOf(period, ['declared'], facts),
    ...lackIf(withheldAt(period, withholding, facts) === null, withholding.input, { period }),
  ];
  return eachMonth(facts, ({ period, f29: state, exemptFromFiling }) => {
    const entry = entries.get(period);
    if (!entry) return state === 'missing' || exemptFromFiling ? NOT_APPLICABLE : missingData(lacksIn(period));
    const standing = standingOf(entry, entries, withholding, facts);
    if (standing === 'awaited') return missingData(monthsToPay(period).flatMap(lacksIn));
    return standing === 'short' ? flagged(findingOf(entry)) : CLEAR;
  });
}

/** The pesos of each line that some month's report accounts for. */
export function backingOf(withholding: Withholding, { period }: Month, facts: Facts): [Line, number][] {
  const entry = settle(withholding, facts).get(period);
  if (!entry) return [];
  let left = entry.declared - entry.unmatched;
  return withholding.lines.map((line) => {
    const backed = Math.min(left, valueIn(entry.month.declared, line));
    left -= backed;
    return [line, backed];
  });
}
