import type { BlindSpot } from '../../../lib/contracts/assessment.ts';
import type { Obligation } from '../../../lib/domain/obligations.ts';
import type { Owed } from './debts.ts';
import type { Findings, Raised } from './finding.ts';
import type { Form, Line } from './form.ts';
import type { Filed, TaxPeriod } from './period.ts';
import type { Rule } from './rule.ts';

/** One tax: its rules, and the debts that they end in. The engine prices and adds up those debts. */
export interface TaxModule<Facts, Own extends TaxPeriod = TaxPeriod> {
  /** The form on which it is declared, and that form's periods in range, oldest first. */
  form: Form;
  periods(facts: Facts): readonly Own[];
  /** The line of the client's answer that its rules speak for. */
  obligation: Obligation;
  rules: readonly Rule<Facts>[];
  /** Those findings on the records that the returns had already corrected. */
  setAside?(facts: Facts, raised: readonly Raised[]): Raised[];
  /** Debts that no single finding states. */
  debts?(facts: Facts, findings: Findings): Owed[];
  /** Given all that is owed, what stays owed once pesos that two taxes claim count once. */
  settle?(owed: Owed[], facts: Facts, findings: Findings): Owed[];
  /** What the returns that settle some debts pay beyond them, where the plan drafts none. */
  alsoPaid?(owed: readonly Owed[], facts: Facts): Owed[];
  /** The sections of the form that are its own. The form's first tax answers for the rest. */
  sections?: readonly string[];
  /** How many pesos of each line a period's records back, or `CHECKED`. The rest is listed as unchecked. */
  backing?(period: Own & { declared: Filed }, facts: Facts): [Line, pesos: number][];
  /** The pesos that a line may have saved, where they are not its own value: a rate, a base, a tick. */
  saved?(period: Own & { declared: Filed }, facts: Facts): [Line, pesos: number][];
  /** What the records in hand cannot show about this tax. */
  blindSpots?(facts: Facts): BlindSpot[];
}

/** Facts that a tax works out from others: once, and only if something asks for them. */
export function derived<From extends object, Value>(derive: (from: From) => Value): (from: From) => Value {
  const values = new WeakMap<From, Value>();
  return (from) => {
    if (!values.has(from)) values.set(from, derive(from));
    return values.get(from) as Value;
  };
}
