import type { Raised } from '../../engine/finding.ts';
import type { Facts } from '../../facts/facts.ts';
import { declaredCredit, declaredDebit } from '../../facts/filings.ts';
import type { Month } from '../../facts/month.ts';
import { sum } from '../../rounding.ts';
import { balanceCredit, creditBalancesOf } from './credit-excess.ts';
import { adjustmentsFor, type Correction } from './replay/corrections.ts';

/** Whether the returns claimed so much less than the registers that they cannot have used these purchases. */
function leftOutOfCredit(month: Month, doubts: readonly Raised[], earlier: readonly Raised[], facts: Facts): boolean {
  const { period, purchases, declared } = month;
  if (!purchases || !declared || doubts.length === 0) return false;
  const doubted = adjustmentsFor(doubts, 'contingent')(period).creditLowered;
  if (purchases.credit - declaredCredit(declared) < doubted - purchases.tolerance) return false;
  const adjustmentOf = adjustmentsFor([...earlier, ...doubts], 'contingent');
  const balances = balanceCredit(facts.months, (each) => adjustmentOf(each.period).creditLowered);
  return facts.months.every(
    (each) => (balances.get(each)?.excess ?? 0) <= (creditBalancesOf(facts).get(each)?.excess ?? 0),
  );
}

function leftOutOfDebit(month: Month, notes: readonly Raised[]): boolean {
  const { sales, declared } = month;
  if (!sales || !declared) return false;
  const deducted = sum(notes, ({ amount }) => amount);
  return declaredDebit(declared, sales.receiptsSeen) - sales.debit >= deducted - sales.tolerance;
}

/**
 * A document that the return did not use is no finding. Those findings leave their rules' verdicts, and their
 * corrections are kept, so that the same pesos are not offered as unclaimed or used to cover something else.
 */
export function unusedDocuments(facts: Facts, doubts: readonly Raised[]): Raised[] {
  const unused: Raised[] = [];
  for (const month of facts.months) {
    const ofKind = (kind: Correction['kind']) =>
      doubts.filter(({ period, correction }) => period === month.period && correction?.kind === kind);
    const purchases = ofKind('purchases');
    const repeated = purchases.filter((doubt) => doubt.class === 'determined');
    unused.push(...([purchases, repeated].find((tried) => leftOutOfCredit(month, tried, unused, facts)) ?? []));
    const notes = ofKind('late-notes');
    if (leftOutOfDebit(month, notes)) unused.push(...notes);
  }
  return unused;
}
