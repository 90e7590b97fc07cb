import type { Explanation, Finding, RuleDescription } from '../../../lib/contracts/finding.ts';
import { type Area, FINDING_CLASSES, type FindingClass } from '../../../lib/domain/finding-labels.ts';
import type { Obligation } from '../../../lib/domain/obligations.ts';
import { isOpen } from '../../../lib/domain/open-finding.ts';
import type { Period } from '../../../lib/domain/period.ts';
import type { Rut } from '../../../lib/domain/rut.ts';
import { type Claim, type DatedClaim, dated } from './debts.ts';
import { type EvidenceList, FIRST_PAGE } from './evidence.ts';
import type { Line } from './form.ts';
import { digest } from './hashing.ts';
import type { TaxPeriod } from './period.ts';
import { USUAL_SIGNAL_GRAVITY } from './score.ts';

export interface Described extends RuleDescription {
  /** One plain sentence for the taxpayer, in "usted", true of every finding of the rule. */
  forClient: string;
  /** What it adds to the score whatever its pesos, where that is not the usual for its class. */
  gravity?: number;
  /** What to do about it that no return does, for the correction plan. */
  otherStep?: string;
  /** Where it is not its tax's. */
  obligation?: Obligation;
}

/** By name, what a tax lets findings change in its own reckoning. That tax declares it here, and alone reads it. */
// biome-ignore lint/suspicious/noEmptyInterface: filled by declaration merging
export interface Reckonings {}

/** Pesos to add to a line of a filed return. */
export type Amendment = [Line, pesos: number];

/** A finding as its rule states it. The runner adds the rule's own texts, the id and the score. */
export interface Flag {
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
  /** Unless it is a signal, a finding gives its correction, or its debts, which may be none. */
  correction?: Reckonings[keyof Reckonings];
  debts?: Claim[];
  /** What a corrected return changes for its debts. A correction needs none. */
  amends?: Amendment[];
  /** The rule whose finding of the same period it presumes, and with whose explanation it goes. */
  follows?: string;
  /** The pesos that the score weighs, where they are not its amount. */
  weight?: number;
}

/** A finding while the assessment is being made. */
export interface Raised extends Omit<Finding, 'scoreContribution' | 'evidence' | 'evidenceCount'> {
  evidence: EvidenceList;
  correction: Flag['correction'];
  debts: DatedClaim[];
  amends: Amendment[];
  otherStep: string | undefined;
  follows: string | undefined;
  weight: number;
  gravity: number | undefined;
}

export interface Findings {
  raised: readonly Raised[];
  /** What the returns had already corrected. They are no findings, and their pesos cannot be used again. */
  setAside: readonly Raised[];
}

export function raise(rule: Described, flag: Flag, rut: Rut, periods: readonly TaxPeriod[]): Raised {
  const { period, subject, amount, message, evidence, correction } = flag;
  const key = [rule.id, period, subject].filter(Boolean).join(':');
  const findingClass = flag.class ?? rule.class;
  const own = periods.find((each) => each.period === period);
  return {
    id: `${rule.id}-${digest(JSON.stringify([rut, key, findingClass, flag.facts]))}`,
    key,
    rule: rule.id,
    title: rule.title,
    class: findingClass,
    area: flag.area ?? rule.area,
    period,
    amount,
    quantified: flag.quantified ?? true,
    message,
    basis: rule.basis,
    innocentCauses: rule.innocentCauses,
    nextStep: flag.nextStep ?? rule.nextStep,
    prescribed: flag.prescribed ?? own?.prescribed ?? false,
    explained: null,
    evidence,
    correction,
    debts: period ? (flag.debts ?? []).map((claim) => dated(claim, own ?? { period })) : [],
    amends: flag.amends ?? [],
    otherStep: rule.otherStep,
    follows: flag.follows,
    weight: flag.weight ?? amount,
    gravity: rule.gravity,
  };
}

export const withExplanations = (raised: readonly Raised[], explanations: ReadonlyMap<string, Explanation>): Raised[] =>
  raised.map((finding) => ({ ...finding, explained: explanations.get(finding.id) ?? null }));

/** Open before explained or prescribed; then by class, by pesos, and newest first. */
export const mostPressingFirst = (raised: readonly Raised[]): Raised[] =>
  raised.toSorted(
    (a, b) =>
      Number(isOpen(b)) - Number(isOpen(a)) ||
      FINDING_CLASSES.indexOf(a.class) - FINDING_CLASSES.indexOf(b.class) ||
      (a.class === 'signal' ? (b.gravity ?? USUAL_SIGNAL_GRAVITY) - (a.gravity ?? USUAL_SIGNAL_GRAVITY) : 0) ||
      b.amount - a.amount ||
      (`${a.period}${a.key}` < `${b.period}${b.key}` ? 1 : -1),
  );

export function publish(raised: Raised, scoreContribution: number): Finding {
  const { evidence, correction, debts, amends, otherStep, follows, weight, gravity, ...finding } = raised;
  return { ...finding, scoreContribution, evidence: evidence.slice(0, FIRST_PAGE), evidenceCount: evidence.count };
}
