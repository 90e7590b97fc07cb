import type { Explanation, Finding } from '../../../../lib/contracts/finding.ts';
import { FINDING_CLASSES } from '../../../../lib/domain/finding-labels.ts';
import { isOpen } from '../../../../lib/domain/open-finding.ts';
import type { Correction } from '../../taxes/iva/replay/corrections.ts';
import type { Claim } from '../debts/debts.ts';
import { digest } from '../documents/hashing.ts';
import { type EvidenceList, FIRST_PAGE } from '../evidence/evidence.ts';
import { type Facts, monthAt } from '../facts/facts.ts';
import type { Amendment, Draft, Rule } from '../rules/rule.ts';
import { USUAL_SIGNAL_GRAVITY } from '../score.ts';

/** A finding while the assessment is being made. */
export interface Raised extends Omit<Finding, 'scoreContribution' | 'evidence' | 'evidenceCount'> {
  evidence: EvidenceList;
  correction: Correction | undefined;
  debts: Claim[];
  amends: Amendment[];
  otherStep: string | undefined;
  weight: number;
  gravity: number | undefined;
}

export function raise(rule: Rule, draft: Draft, facts: Facts): Raised {
  const { period, subject, amount, message, evidence, correction } = draft;
  const key = [rule.id, period, subject].filter(Boolean).join(':');
  const findingClass = draft.class ?? rule.class;
  return {
    id: `${rule.id}-${digest(JSON.stringify([facts.rut, key, findingClass, draft.facts]))}`,
    key,
    rule: rule.id,
    title: rule.title,
    class: findingClass,
    area: draft.area ?? rule.area,
    period,
    amount,
    quantified: draft.quantified ?? true,
    message,
    basis: rule.basis,
    innocentCauses: rule.innocentCauses,
    nextStep: draft.nextStep ?? rule.nextStep,
    prescribed: draft.prescribed ?? (period !== null && monthAt(facts, period)?.prescribed === true),
    explained: null,
    evidence,
    correction,
    debts: draft.debts ?? [],
    amends: draft.amends ?? [],
    otherStep: rule.otherStep,
    weight: draft.weight ?? amount,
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
  const {
    evidence,
    correction: _correction,
    debts: _debts,
    amends: _amends,
    otherStep: _otherStep,
    weight: _weight,
    gravity: _gravity,
    ...finding
  } = raised;
  return { ...finding, scoreContribution, evidence: evidence.slice(0, FIRST_PAGE), evidenceCount: evidence.count };
}
