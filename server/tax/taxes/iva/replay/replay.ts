import type { ReplayMonth } from '../../../../../lib/contracts/assessment.ts';
import { type Claim, dated, type Owed } from '../../../engine/debts.ts';
import type { Findings, Raised } from '../../../engine/finding.ts';
import { valueIn } from '../../../engine/form.ts';
import { derived } from '../../../engine/tax-module.ts';
import type { Facts } from '../../../facts/facts.ts';
import { declaredDebit, type FiledReturn } from '../../../facts/filings.ts';
import type { Month } from '../../../facts/month.ts';
import { LEAST_TOLERANCE } from '../../../facts/registered.ts';
import { debitDifference } from '../../../facts/timing.ts';
import { f29 } from '../../../forms/f29/lines.ts';
import type { Parameters } from '../../../parameters/parameters.ts';
import { above } from '../../../rounding.ts';
import { aboveCarriedTolerance, canIndexInto, carriedExcess, indexCarriedCredit } from '../carried-credit.ts';
import { balanceCredit, creditBalancesOf, excessMayBeLawful } from '../credit-excess.ts';
import { creditBeyondShare } from '../exempt-credit.ts';
import { type Adjustment, adjustmentsFor } from './corrections.ts';

export type Scope = 'determined' | 'contingent';

export type Figures = Omit<NonNullable<ReplayMonth['figures']>, 'charges'> & {
  tax: number;
  /** Carried credit that the return left out of code 504, and that stays available. */
  spare: number;
};

export interface Step {
  month: Month;
  adjustment: Adjustment;
  /** Null where the month cannot be replayed. */
  figures: Figures | null;
}

type Opening = Omit<Figures, 'net' | 'tax' | 'carriedOut'>;

function settle(opening: Opening, adjustment: Adjustment): Figures {
  const net = opening.debit - opening.credit - opening.carriedIn;
  const tax = above(net - opening.declaredTax, LEAST_TOLERANCE);
  return { ...opening, net, tax, carriedOut: Math.max(0, -net) + adjustment.carriedOut };
}

function debitGapOf(month: Month, adjustment: Adjustment, scope: Scope): number {
  const { sales, declared } = month;
  if (!sales || !declared) return 0;
  const gap = sales.debit + adjustment.debitRaised - declaredDebit(declared, sales.receiptsSeen);
  const mayBeOthers = scope === 'determined' && sales.hasThirdParties && !adjustment.certain.debitGap;
  const overlooked = mayBeOthers ? Math.max(0, debitDifference(month)) : adjustment.debitGap;
  return Math.max(0, above(gap, sales.tolerance) - overlooked);
}

/** `allowed` is null at the start and after a break, where code 504 is trusted. */
function openFiled(
  declared: FiledReturn,
  parameters: Parameters,
  allowed: number | null,
  { debitGap, creditExcess }: Pick<Figures, 'debitGap' | 'creditExcess'>,
  adjustment: Adjustment,
): Opening {
  const { period } = declared;
  const claimed = valueIn(declared, f29.carriedIn);
  const available = allowed === null ? claimed : allowed + adjustment.carriedIn;
  return {
    debit: valueIn(declared, f29.totalDebits) + debitGap,
    debitGap,
    credit: valueIn(declared, f29.totalCredits) - claimed - creditExcess,
    creditExcess,
    carriedIn: carriedExcess(claimed, available, period, parameters) > 0 ? available : claimed,
    spare: aboveCarriedTolerance(available - claimed, period, parameters),
    declaredTax: valueIn(declared, f29.vatDue) + valueIn(declared, f29.postponed) + adjustment.unpaid,
    declaredCarriedOut: valueIn(declared, f29.carriedOut),
  };
}

function openMissing({ f29, sales, purchases }: Month, allowed: number | null, adjustment: Adjustment): Opening | null {
  if (f29 !== 'missing' || !sales || !purchases || adjustment.absence) return null;
  return {
    debit: sales.debit + adjustment.debitRaised,
    debitGap: 0,
    credit: purchases.credit + purchases.importsCredit - adjustment.creditLowered,
    creditExcess: 0,
    carriedIn: allowed ?? 0,
    spare: 0,
    declaredTax: 0,
    declaredCarriedOut: null,
  };
}

function replay(facts: Facts, findings: readonly Raised[], scope: Scope): Step[] {
  const adjustmentOf = adjustmentsFor(findings, scope);
  const balances = balanceCredit(
    facts.months,
    ({ period }) => adjustmentOf(period).creditLowered,
    // What earlier months rightly left to their exempt sales was never credit, so it excuses no one that took it all.
    (earlier, { period }) => (adjustmentOf(period).apportioned ? creditBeyondShare(earlier, facts) : 0),
  );
  const creditExcessOf = (month: Month, adjustment: Adjustment): number => {
    const mayBeLawful = scope === 'determined' && !adjustment.certain.creditExcess && excessMayBeLawful(month, facts);
    const overlooked = mayBeLawful ? (creditBalancesOf(facts).get(month)?.excess ?? 0) : adjustment.creditExcess;
    return Math.max(0, (balances.get(month)?.excess ?? 0) - overlooked);
  };

  // Watched in a prescribed month too: its tax leaves the exposure, but the credit that it carries on does not.
  const { parameters } = facts;
  let previous: Figures | null = null;
  return facts.months.map((month) => {
    const { period, declared } = month;
    const adjustment = adjustmentOf(period);
    const continues = (declared || month.f29 === 'missing') && canIndexInto(period, parameters);
    const allowed =
      previous && continues ? indexCarriedCredit(previous.carriedOut + previous.spare, period, parameters) : null;
    const differences = {
      debitGap: debitGapOf(month, adjustment, scope),
      creditExcess: creditExcessOf(month, adjustment),
    };
    const opening = declared
      ? openFiled(declared, parameters, allowed, differences, adjustment)
      : openMissing(month, allowed, adjustment);
    previous = opening && settle(opening, adjustment);
    return { month, adjustment, figures: previous };
  });
}

const replayed = derived((_: Facts) => derived((_: Findings['raised']): Partial<Record<Scope, Step[]>> => ({})));

/** The months in order, as they should have been declared: with the determined corrections, or with all. */
export function replayOf(facts: Facts, { raised, setAside }: Findings, scope: Scope = 'determined'): Step[] {
  const replays = replayed(facts)(raised);
  replays[scope] ??= replay(facts, [...raised, ...setAside], scope);
  return replays[scope];
}

/** What the missing returns that nobody explained left unpaid of another tax on the form. */
export const unfiledDebts =
  (claimsOf: (month: Month) => Claim[]) =>
  (facts: Facts, findings: Findings): Owed[] =>
    replayOf(facts, findings)
      .filter(({ month, adjustment }) => month.f29 === 'missing' && !adjustment.absence)
      .flatMap(({ month }) => claimsOf(month).map((claim): Owed => ({ ...dated(claim, month), class: 'determined' })));
