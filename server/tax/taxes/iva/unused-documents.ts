import { balanceCredit } from '../../engine/facts/credit-excess.ts';
import type { Facts } from '../../engine/facts/facts.ts';
import { declaredCredit, declaredDebit } from '../../engine/facts/filings.ts';
import type { Month } from '../../engine/facts/month.ts';
import { type Draft, resultOf, type Verdict } from '../../engine/rules/rule.ts';
import type { RuleRun } from '../../engine/rules/runner.ts';
import { sum } from '../../rounding.ts';
import { adjustmentsFor, type Correcting, type Correction } from './replay/corrections.ts';

type Doubt = Correcting & { draft: Draft };

/** Whether the returns claimed so much less than the registers that they cannot have used these purchases. */
function leftOutOfCredit(month: Month, doubts: readonly Doubt[], earlier: readonly Doubt[], facts: Facts): boolean {
  const { period, purchases, declared } = month;
  if (!purchases || !declared || doubts.length === 0) return false;
  const doubted = adjustmentsFor(doubts, 'contingent')(period).creditLowered;
  if (purchases.credit - declaredCredit(declared) < doubted - purchases.tolerance) return false;
  const adjustmentOf = adjustmentsFor([...earlier, ...doubts], 'contingent');
  const balances = balanceCredit(facts.months, (each) => adjustmentOf(each.period).creditLowered);
  return facts.months.every(
    (each) => (balances.get(each)?.excess ?? 0) <= (facts.creditBalances.get(each)?.excess ?? 0),
  );
}

function leftOutOfDebit(month: Month, notes: readonly Doubt[]): boolean {
  const { sales, declared } = month;
  if (!sales || !declared) return false;
  const deducted = sum(notes, ({ draft }) => draft.amount);
  return declaredDebit(declared, sales.receiptsSeen) - sales.debit >= deducted - sales.tolerance;
}

/**
 * A document that the return did not use is no finding. Those findings leave their rules' verdicts, and their
 * corrections are kept, so that the same pesos are not offered as unclaimed or used to cover something else.
 */
export function setAsideUnused(runs: readonly RuleRun[], facts: Facts): { runs: RuleRun[]; unused: Correcting[] } {
  const doubts = runs.flatMap(({ rule, verdicts }) =>
    verdicts.flatMap(({ findings }) =>
      findings.map(
        (draft): Doubt => ({
          draft,
          period: draft.period,
          class: draft.class ?? rule.class,
          correction: draft.correction,
          explained: null,
        }),
      ),
    ),
  );
  const unused: Doubt[] = [];
  for (const month of facts.months) {
    const ofKind = (kind: Correction['kind']) =>
      doubts.filter(({ period, correction }) => period === month.period && correction?.kind === kind);
    const purchases = ofKind('purchases');
    const repeated = purchases.filter((doubt) => doubt.class === 'determined');
    unused.push(...([purchases, repeated].find((tried) => leftOutOfCredit(month, tried, unused, facts)) ?? []));
    const notes = ofKind('late-notes');
    if (leftOutOfDebit(month, notes)) unused.push(...notes);
  }
  const dropped = new Set(unused.map(({ draft }) => draft));
  const without = (verdict: Verdict): Verdict => {
    const kept = verdict.findings.filter((draft) => !dropped.has(draft));
    return kept.length === verdict.findings.length ? verdict : { ...verdict, ...resultOf(kept, verdict.lacks) };
  };
  return { runs: runs.map((run) => ({ ...run, verdicts: run.verdicts.map(without) })), unused };
}
