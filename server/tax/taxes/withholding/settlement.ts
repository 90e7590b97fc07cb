import type { Input } from '../../../../lib/domain/inputs.ts';
import { addMonths, type Period, periodRange } from '../../../../lib/domain/period.ts';
import { formatPesos } from '../../../../lib/domain/pesos.ts';
import type { Flag } from '../../engine/finding.ts';
import { type Line, valueIn } from '../../engine/form.ts';
import { CLEAR, flagged, lackIf, missingData, NOT_APPLICABLE, type Verdict } from '../../engine/rule.ts';
import { derived } from '../../engine/tax-module.ts';
import { spread } from '../../engine/unchecked.ts';
import { type Facts, monthAt } from '../../facts/facts.ts';
import type { Month } from '../../facts/month.ts';
import { LEAST_TOLERANCE } from '../../facts/registered.ts';
import { eachMonth, lacksOf, type MonthWith, meets } from '../../facts/scopes.ts';
import { f29 } from '../../forms/f29/lines.ts';
import { above, sum } from '../../rounding.ts';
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

/** The second category's PPM is settled as a withholding is: it too belongs to the month of payment. */
export const OWN_FEES: Withholding = {
  name: 'boletas emitidas',
  input: 'fees-issued',
  lines: [f29.ownFeesPpm, f29.ownFeesLoan],
  withheldIn: (month) => withheldOf(month).ownFees?.due ?? null,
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
function standingOf(
  { month: { period }, open, declared, withheld }: Entry,
  entries: ReadonlyMap<Period, Entry>,
  withholding: Withholding,
  facts: Facts,
): 'declared' | 'awaited' | 'short' {
  const next = entries.get(addMonths(period, 1));
  const before = withheldAt(addMonths(period, -1), withholding, facts) ?? 0;
  const paysAMonthLate = next && equal(declared, before) && equal(next.declared, withheld);
  if (open <= LEAST_TOLERANCE || paysAMonthLate) return 'declared';
  const hadItsChance = (later: Period) => entries.has(later) || monthAt(facts, later)?.f29 === 'not-required';
  return monthsToPay(period).every(hadItsChance) ? 'short' : 'awaited';
}

/** `findingOf` words what a filed month left open, and `unfiledOf` what a missing return's report withheld. */
export function checkWithholding(
  withholding: Withholding,
  facts: Facts,
  findingOf: (entry: Entry) => Flag,
  unfiledOf: (month: Month, withheld: number) => Pick<Flag, 'message' | 'evidence'> & Partial<Flag>,
): Verdict[] {
  const entries = settle(withholding, facts);
  const lacksIn = (period: Period) => [
    ...lacksOf(period, ['declared'], facts),
    ...lackIf(withheldAt(period, withholding, facts) === null, withholding.input, { period }),
  ];
  return eachMonth(facts, (month) => {
    const { period } = month;
    const entry = entries.get(period);
    const unfiled = month.f29 === 'missing' ? above(withholding.withheldIn(month) ?? 0, LEAST_TOLERANCE) : 0;
    if (unfiled > 0)
      return flagged({
        period,
        amount: unfiled,
        facts: [unfiled],
        follows: 'f29-missing',
        ...unfiledOf(month, unfiled),
      });
    if (!entry) {
      const lacks = month.exemptFromFiling ? [] : lacksIn(period);
      return lacks.length > 0 ? missingData(lacks) : NOT_APPLICABLE;
    }
    const standing = standingOf(entry, entries, withholding, facts);
    if (standing === 'awaited') return missingData(monthsToPay(period).flatMap(lacksIn));
    return standing === 'short' ? flagged(findingOf(entry)) : CLEAR;
  });
}

/** The pesos of each line that some month's report accounts for. */
export function backingOf(withholding: Withholding, { period }: Month, facts: Facts): [Line, number][] {
  const entry = settle(withholding, facts).get(period);
  return entry ? spread(entry.declared - entry.unmatched, withholding.lines, entry.month.declared) : [];
}

/** Pesos that no return has handed over, and that are not yet short: they may still be, or that taxpayer pays late. */
const pendingOf = (entry: Entry | undefined, withholding: Withholding, facts: Facts): number =>
  entry && standingOf(entry, settle(withholding, facts), withholding, facts) !== 'short'
    ? above(entry.open, LEAST_TOLERANCE)
    : 0;

export function pendingIn(withholding: Withholding, { period }: Month, facts: Facts): [Line, number][] {
  const pesos = pendingOf(settle(withholding, facts).get(period), withholding, facts);
  return pesos > 0 ? [[withholding.lines[0], pesos]] : [];
}

/** All that is pending, as a noun phrase. */
export function awaitedIn(withholding: Withholding, facts: Facts): string[] {
  const pesos = sum([...settle(withholding, facts).values()], (entry) => pendingOf(entry, withholding, facts));
  const text = `${formatPesos(pesos)} retenidos en ${withholding.name} y aún sin declarar, que pueden entrar en un F29 posterior`;
  return pesos > 0 ? [text] : [];
}
