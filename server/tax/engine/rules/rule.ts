import type { Debt } from '../../../../lib/contracts/assessment.ts';
import type { RuleDescription } from '../../../../lib/contracts/finding.ts';
import type { Area, FindingClass, Outcome } from '../../../../lib/domain/finding-labels.ts';
import type { Obligation } from '../../../../lib/domain/obligations.ts';
import type { Period } from '../../../../lib/domain/period.ts';
import type { Line } from '../../forms/f29/line.ts';
import type { Adjustment, Correction } from '../../taxes/iva/replay/corrections.ts';
import type { Replays } from '../../taxes/iva/replay/replay.ts';
import type { Claim } from '../debts/debts.ts';
import type { EvidenceList } from '../evidence/evidence.ts';
import type { Facts } from '../facts/facts.ts';
import type { Lack } from './inputs.ts';

/** Pesos to add to a line of a filed return. */
export type Amendment = [Line, pesos: number];

/** A finding as its rule states it. The runner adds the rule's own texts, the id and the score. */
export interface Draft {
  period: Period | null;
  /** Tells apart the findings of one rule and period, such as a supplier's RUT. */
  subject?: string;
  class?: FindingClass;
  area?: Area;
  amount: number;
  quantified?: boolean;
  /** Where it does not prescribe with its month's return. */
  prescribed?: boolean;
  message: string;
  nextStep?: string;
  /** What the id is made from: nothing that moves with `asOf`, a file's name or a line. */
  facts: readonly (string | number)[];
  evidence: EvidenceList;
  /** Unless it is a signal, a finding gives its correction to the replay, or its debts, which may be none. */
  correction?: Correction;
  debts?: Claim[];
  /** What a corrected return changes for its debts. A correction to the replay needs none. */
  amends?: Amendment[];
  /** The pesos that the score weighs, where they are not its amount. */
  weight?: number;
}

export interface Result {
  outcome: Outcome;
  findings: Draft[];
  lacks: Lack[];
}

/** How a rule ended for some periods. */
export interface Verdict extends Result {
  periods: Period[];
}

interface Described extends RuleDescription {
  /** One plain sentence for the taxpayer, in "usted", true of every finding of the rule. */
  forClient: string;
  /** What it adds to the score whatever its pesos, where that is not the usual for its class. */
  gravity?: number;
  /** What to do about it that no return does, for the correction plan. */
  otherStep?: string;
  /** Where it is not its tax's. */
  obligation?: Obligation;
}

export interface RecordsRule extends Described {
  check(facts: Facts): Verdict[];
}

/** What the findings on the records led to. */
export interface Review {
  replays: Replays;
  debts: readonly Debt[];
  /** The doubted documents that a month's return had already left out. */
  unusedIn(period: Period): Adjustment;
}

/** A rule that reads the replays or the debts, and so runs after those whose findings feed them. */
export interface ReviewRule extends Described {
  review(facts: Facts, review: Review): Verdict[];
}

export type Rule = RecordsRule | ReviewRule;

export const CLEAR: Result = { outcome: 'clear', findings: [], lacks: [] };

export const NOT_APPLICABLE: Result = { outcome: 'not-applicable', findings: [], lacks: [] };

export const flagged = (...findings: Draft[]): Result => ({ outcome: 'flagged', findings, lacks: [] });

export const missingData = (lacks: Lack[]): Result => ({ outcome: 'missing-data', findings: [], lacks });

/** Flagged if anything was found; otherwise clear only if nothing was lacking. */
export const resultOf = (findings: Draft[], lacks: Lack[] = []): Result => ({
  outcome: findings.length > 0 ? 'flagged' : lacks.length > 0 ? 'missing-data' : 'clear',
  findings,
  lacks,
});
