import type { Facts } from '../facts/facts.ts';
import { missingData, type Rule, type Verdict } from './rule.ts';

export interface RuleRun {
  rule: Rule;
  verdicts: Verdict[];
  /** Why it could not run. */
  failure?: string;
}

/** A rule that throws, or that claims pesos without saying what they do, is not run. The others go on. */
export function runRule(rule: Rule, facts: Facts, check: () => Verdict[]): RuleRun {
  try {
    const verdicts = check();
    for (const draft of verdicts.flatMap(({ findings }) => findings))
      if ((draft.class ?? rule.class) !== 'signal' && !draft.debts && !draft.correction)
        throw new Error('un hallazgo no declara su deuda ni su corrección');
    return { rule, verdicts };
  } catch (error) {
    const verdicts = [{ ...missingData([]), periods: facts.months.map(({ period }) => period) }];
    return { rule, verdicts, failure: error instanceof Error ? error.message : String(error) };
  }
}
