import type { Explanation } from '../../../lib/contracts/finding.ts';
import { adjustmentsFor, type Correcting } from '../taxes/iva/replay/corrections.ts';
import { type Replays, replayBoth } from '../taxes/iva/replay/replay.ts';
import { setAsideUnused } from '../taxes/iva/unused-documents.ts';
import { RULES } from './catalogue.ts';
import { type Owed, type PricedDebt, priceDebts } from './debts/debts.ts';
import { owedUnder } from './debts/owed.ts';
import type { Facts } from './facts/facts.ts';
import { mostPressingFirst, type Raised, raise, withExplanations } from './result/findings.ts';
import { type RuleRun, runRule } from './rules/runner.ts';

/** By finding id. */
export type Explanations = ReadonlyMap<string, Explanation>;

/** The findings, replays and debts under one set of explanations. */
export interface Conclusion {
  runs: RuleRun[];
  /** Most pressing first. */
  raised: Raised[];
  replays: Replays;
  owed: Owed[];
  debts: PricedDebt[];
}

export interface Examination extends Conclusion {
  /** Corrections to the registers that the returns had already made. */
  unused: Correcting[];
  /** As if no finding had been explained; null when none is. */
  unreviewed: Conclusion | null;
}

const raiseAll = (runs: readonly RuleRun[], facts: Facts): Raised[] =>
  runs.flatMap(({ rule, verdicts }) =>
    verdicts.flatMap(({ findings }) => findings.map((draft) => raise(rule, draft, facts))),
  );

/** Runs every rule, and follows their findings through the replays to the debts. */
export function examine(facts: Facts, explanations: Explanations): Examination {
  const { runs: recordRuns, unused } = setAsideUnused(
    RULES.flatMap((rule) => ('check' in rule ? runRule(rule, facts, () => rule.check(facts)) : [])),
    facts,
  );

  function conclude(known: readonly Raised[], inForce: Explanations): Conclusion {
    const replays = replayBoth(facts, [...known, ...unused]);
    const soFar = priceDebts(owedUnder(known, facts, replays), facts);
    const review = { replays, debts: soFar, unusedIn: adjustmentsFor(unused, 'contingent') };
    const runs = RULES.flatMap((rule) =>
      'review' in rule ? runRule(rule, facts, () => rule.review(facts, review)) : [],
    );
    const keys = new Set(known.map(({ key }) => key));
    const added = withExplanations(raiseAll(runs, facts), inForce).filter(({ key }) => !keys.has(key));
    const raised = mostPressingFirst([...known, ...added]);
    const owed = owedUnder(raised, facts, replays);
    return {
      runs: [...recordRuns, ...runs].sort((a, b) => RULES.indexOf(a.rule) - RULES.indexOf(b.rule)),
      raised,
      replays,
      owed,
      debts: priceDebts(owed, facts),
    };
  }

  const fromRecords = raiseAll(recordRuns, facts);
  const unreviewed = conclude(fromRecords, new Map());
  const explained = withExplanations(unreviewed.raised, explanations).filter((finding) => finding.explained);
  if (explained.length === 0) return { ...unreviewed, unused, unreviewed: null };
  const open = fromRecords.filter(({ id }) => !explanations.has(id));
  return { ...conclude([...explained, ...open], explanations), unused, unreviewed };
}
