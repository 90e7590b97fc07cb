import type { Assessment, AssessmentChanges } from '../../../lib/contracts/assessment.ts';
import type { Finding } from '../../../lib/contracts/finding.ts';
import { knownExposure } from '../../../lib/contracts/known-exposure.ts';
import type { ChangedInput } from '../../../lib/domain/outdated.ts';

const brief = (finding: Finding): AssessmentChanges['new'][number] => {
  const { id, rule, title, period, amount } = finding;
  return { id, rule, title, class: finding.class, period, amount };
};

/** A finding that is gone only because its data is gone was not resolved. */
export function wasCheckedAgain(
  { rule, period }: Pick<Finding, 'rule' | 'period'>,
  { checks }: Pick<Assessment, 'checks'>,
): boolean {
  const check = checks.find((each) => each.rule === rule);
  if (!check) return true;
  const answered = [...check.clear, ...check.flagged, ...check.notApplicable];
  return period ? answered.includes(period) : check.clear.length > 0 || check.outcome !== 'missing-data';
}

const inputIds = ({ inputs }: Assessment): string =>
  inputs
    .map(({ id }) => id)
    .sort()
    .join();

const comparedPeriods = ({ coverage }: Assessment) =>
  coverage.filter(({ reconciled }) => reconciled).map(({ period }) => period);

const moved = (from: string, to: string) => (from === to ? null : { from, to });

/** `known` is what the caller knows to have changed between the two. */
export function compareAssessments(
  earlier: Assessment,
  later: Assessment,
  known: readonly ChangedInput[] = [],
): AssessmentChanges {
  const inputs = [...new Set([...(inputIds(earlier) === inputIds(later) ? [] : (['records'] as const)), ...known])];
  const rulesVersion = moved(earlier.rulesVersion, later.rulesVersion);
  const asOf = moved(earlier.asOf, later.asOf);
  const sameFacts = inputs.every((input) => input === 'explanations');
  const [comparedBefore, comparedNow] = [comparedPeriods(earlier), comparedPeriods(later)];
  const periodsLost = comparedBefore.filter((period) => !comparedNow.includes(period));

  function whyGone(finding: Finding) {
    if (rulesVersion && (sameFacts || !later.checks.some(({ rule }) => rule === finding.rule))) return 'rules';
    if (asOf && sameFacts) return 'date';
    const lostItsData = periodsLost.some((period) => period === (finding.period ?? period));
    return !lostItsData && wasCheckedAgain(finding, later) ? 'resolved' : 'data';
  }

  const before = new Map(earlier.findings.map((finding) => [finding.key, finding]));
  const remaining = new Set(later.findings.map(({ key }) => key));
  const gone = (why: ReturnType<typeof whyGone>) =>
    earlier.findings.filter((finding) => !remaining.has(finding.key) && whyGone(finding) === why).map(brief);
  const kept = later.findings.flatMap((now) => {
    const was = before.get(now.key);
    return was ? [{ was, now }] : [];
  });
  const keptWhere = (test: (was: Finding, now: Finding) => unknown) =>
    kept.filter(({ was, now }) => test(was, now)).map(({ now }) => brief(now));
  // An amount can move with other months, which are no part of the id. A fine that only follows the date is no change.
  const differs = (was: Finding, now: Finding) =>
    was.id !== now.id || (was.amount !== now.amount && !(asOf && sameFacts));

  const [from, to] = [knownExposure(earlier), knownExposure(later)];
  const difference = (a: number | null, b: number | null) => (a === null || b === null ? null : b - a);
  return {
    new: later.findings.filter(({ key }) => !before.has(key)).map(brief),
    resolved: gone('resolved'),
    changed: kept
      .filter(({ was, now }) => differs(was, now))
      .map(({ was, now }) => ({ ...brief(now), previousAmount: was.amount })),
    explained: keptWhere((was, now) => !was.explained && now.explained),
    withdrawn: keptWhere((was, now) => was.explained && !now.explained && was.id === now.id),
    lapsed: keptWhere((was, now) => was.explained && !now.explained && was.id !== now.id),
    prescribed: keptWhere((was, now) => !was.prescribed && now.prescribed),
    unprescribed: keptWhere((was, now) => was.prescribed && !now.prescribed),
    uncheckable: gone('data'),
    goneByRules: gone('rules'),
    goneByDate: gone('date'),
    periodsLost,
    periodsGained: comparedNow.filter((period) => !comparedBefore.includes(period)),
    rulesVersion,
    asOf,
    inputs,
    determinedChange: difference(from.determined, to.determined),
    contingentChange: difference(from.contingent, to.contingent),
    scoreChange: difference(earlier.score, later.score),
  };
}
