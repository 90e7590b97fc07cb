import type { Explanation } from '../../../lib/contracts/finding.ts';
import { type Owed, type PricedDebt, priceDebts } from './debts.ts';
import { type Findings, type Flag, mostPressingFirst, type Raised, raise, withExplanations } from './finding.ts';
import type { Cutoff } from './period.ts';
import { type Rule, type RuleRun, resultOf, runRule, type Verdict } from './rule.ts';
import type { TaxModule } from './tax-module.ts';

/** By finding id. */
export type Explanations = ReadonlyMap<string, Explanation>;

/** The findings and debts under one set of explanations. */
export interface Conclusion extends Findings {
  runs: RuleRun[];
  /** Most pressing first. */
  raised: Raised[];
  debts: PricedDebt[];
}

export interface Examination extends Conclusion {
  /** As if no finding had been explained; null when none is. */
  unreviewed: Conclusion | null;
}

/** What open findings claim, and each tax's own debts. */
export const owedUnder = <Facts>(taxes: readonly TaxModule<Facts>[], facts: Facts, findings: Findings): Owed[] =>
  taxes.reduce(
    (owed, tax) => tax.settle?.(owed, facts, findings) ?? owed,
    [
      ...findings.raised.flatMap(({ explained, debts, class: findingClass }) =>
        explained || findingClass === 'signal' ? [] : debts.map((claim) => ({ ...claim, class: findingClass })),
      ),
      ...taxes.flatMap((tax) => tax.debts?.(facts, findings) ?? []),
    ],
  );

/** Runs every rule of some taxes, and follows their findings to the debts. */
export function examine<Facts extends Cutoff>(
  taxes: readonly TaxModule<Facts>[],
  facts: Facts,
  explanations: Explanations,
): Examination {
  const raisedFrom = new Map<Flag, Raised>();
  const runEach = (checkOf: (rule: Rule<Facts>) => (() => Verdict[]) | false): RuleRun[] =>
    taxes.flatMap((tax) =>
      tax.rules.flatMap((rule) => {
        const check = checkOf(rule);
        if (!check) return [];
        const periods = tax.periods(facts);
        const run = runRule(rule, periods, check);
        for (const flag of run.flags) raisedFrom.set(flag, raise(rule, flag, facts.rut, periods));
        return run;
      }),
    );
  const raisedBy = (runs: readonly RuleRun[]) =>
    runs.flatMap(({ flags }) => flags).flatMap((flag) => raisedFrom.get(flag) ?? []);

  const allRuns = runEach((rule) => 'check' in rule && (() => rule.check(facts)));
  const allRaised = raisedBy(allRuns);
  const setAside = taxes.flatMap((tax) => tax.setAside?.(facts, allRaised) ?? []);
  const withoutSetAside = (verdict: Verdict): Verdict => {
    const kept = verdict.findings.filter((flag) => !setAside.some((finding) => finding === raisedFrom.get(flag)));
    return kept.length === verdict.findings.length ? verdict : { ...verdict, ...resultOf(kept, verdict.lacks) };
  };
  const recordRuns = allRuns.map((run) =>
    run.flags.length > 0 ? { ...run, verdicts: run.verdicts.map(withoutSetAside) } : run,
  );
  const rules: Rule[] = taxes.flatMap((tax) => tax.rules);
  const debtsUnder = (raised: readonly Raised[]) => priceDebts(owedUnder(taxes, facts, { raised, setAside }), facts);

  function conclude(known: readonly Raised[], inForce: Explanations): Conclusion {
    const review = { raised: known, setAside, debts: debtsUnder(known) };
    const runs = runEach((rule) => 'review' in rule && (() => rule.review(facts, review)));
    const keys = new Set(known.map(({ key }) => key));
    const added = withExplanations(raisedBy(runs), inForce).filter(({ key }) => !keys.has(key));
    const raised = mostPressingFirst([...known, ...added]);
    return {
      runs: [...recordRuns, ...runs].sort((a, b) => rules.indexOf(a.rule) - rules.indexOf(b.rule)),
      raised,
      setAside,
      debts: debtsUnder(raised),
    };
  }

  const fromRecords = allRaised.filter((finding) => !setAside.includes(finding));
  const unreviewed = conclude(fromRecords, new Map());
  const explained = withExplanations(unreviewed.raised, explanations).filter((finding) => finding.explained);
  if (explained.length === 0) return { ...unreviewed, unreviewed: null };
  const open = fromRecords.filter(
    ({ id, follows, period }) =>
      !explanations.has(id) && !explained.some((cause) => cause.rule === follows && cause.period === period),
  );
  return { ...conclude([...explained, ...open], explanations), unreviewed };
}
