import type { Debt } from '../../../lib/contracts/assessment.ts';
import type { Outcome } from '../../../lib/domain/finding-labels.ts';
import type { Input } from '../../../lib/domain/inputs.ts';
import type { Period } from '../../../lib/domain/period.ts';
import type { Described, Findings, Flag } from './finding.ts';
import type { TaxPeriod } from './period.ts';

export interface Lack {
  input: Input;
  period: Period | null;
}

export interface Result {
  outcome: Outcome;
  findings: Flag[];
  lacks: Lack[];
}

/** How a rule ended for some periods. */
export interface Verdict extends Result {
  periods: Period[];
}

export interface RuleOnRecords<Facts> extends Described {
  check(facts: Facts): Verdict[];
}

/** What the findings on the records led to. */
export interface Review extends Findings {
  debts: readonly Debt[];
}

/** A rule that reads other findings or their debts, and so runs after them. */
export interface RuleOnReview<Facts> extends Described {
  review(facts: Facts, review: Review): Verdict[];
}

export type Rule<Facts = never> = RuleOnRecords<Facts> | RuleOnReview<Facts>;

export const CLEAR: Result = { outcome: 'clear', findings: [], lacks: [] };

export const NOT_APPLICABLE: Result = { outcome: 'not-applicable', findings: [], lacks: [] };

export const flagged = (...findings: Flag[]): Result => ({ outcome: 'flagged', findings, lacks: [] });

export const missingData = (lacks: Lack[]): Result => ({ outcome: 'missing-data', findings: [], lacks });

/** Flagged if anything was found; otherwise clear only if nothing was lacking. */
export const resultOf = (findings: Flag[], lacks: Lack[] = []): Result => ({
  outcome: findings.length > 0 ? 'flagged' : lacks.length > 0 ? 'missing-data' : 'clear',
  findings,
  lacks,
});

export const lackIf = (lacking: boolean, input: Input, { period }: Pick<Lack, 'period'>): Lack[] =>
  lacking ? [{ input, period }] : [];

export interface RuleRun {
  rule: Rule;
  verdicts: Verdict[];
  /** Of all its verdicts, before any is set aside. */
  flags: Flag[];
  /** Why it could not run. */
  failure?: string;
}

/** A rule that throws, or that claims pesos without saying what they do, is not run. The others go on. */
export function runRule(rule: Rule, periods: readonly TaxPeriod[], check: () => Verdict[]): RuleRun {
  try {
    const verdicts = check();
    const flags = verdicts.filter(({ findings }) => findings.length > 0).flatMap(({ findings }) => findings);
    for (const flag of flags)
      if ((flag.class ?? rule.class) !== 'signal' && !flag.debts && !flag.correction)
        throw new Error('un hallazgo no declara su deuda ni su corrección');
    return { rule, verdicts, flags };
  } catch (error) {
    const verdicts = [{ ...missingData([]), periods: periods.map(({ period }) => period) }];
    return { rule, verdicts, flags: [], failure: error instanceof Error ? error.message : String(error) };
  }
}
