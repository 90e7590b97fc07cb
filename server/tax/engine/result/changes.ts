import type { Assessment, AssessmentChanges } from '../../../../lib/contracts/assessment.ts';
import type { Finding } from '../../../../lib/contracts/finding.ts';

type Compared = Pick<Assessment, 'findings' | 'checks' | 'exposure' | 'score'>;

const brief = (finding: Finding): AssessmentChanges['new'][number] => {
  const { id, rule, title, period, amount } = finding;
  return { id, rule, title, class: finding.class, period, amount };
};

/** A finding that is gone only because its data is gone was not resolved. */
export function wasCheckedAgain({ rule, period }: Pick<Finding, 'rule' | 'period'>, { checks }: Compared): boolean {
  const check = checks.find((each) => each.rule === rule);
  if (!check) return true;
  const answered = [...check.clear, ...check.flagged, ...check.notApplicable];
  return period ? answered.includes(period) : check.clear.length > 0 || check.outcome !== 'missing-data';
}

/** A missing return's tax also moves with the months before it, which are no part of its id. */
const differs = (earlier: Finding, later: Finding): boolean =>
  earlier.id !== later.id || (later.rule === 'f29-missing' && earlier.amount !== later.amount);

export function compareAssessments(earlier: Compared, later: Compared): AssessmentChanges {
  const before = new Map(earlier.findings.map((finding) => [finding.key, finding]));
  const remaining = new Set(later.findings.map(({ key }) => key));
  const scoreChange = earlier.score === null || later.score === null ? null : later.score - earlier.score;
  const changeIn = (part: 'determined' | 'contingent') =>
    scoreChange === null ? null : later.exposure[part].total - earlier.exposure[part].total;
  return {
    new: later.findings.filter(({ key }) => !before.has(key)).map(brief),
    resolved: earlier.findings
      .filter((finding) => !remaining.has(finding.key) && wasCheckedAgain(finding, later))
      .map(brief),
    changed: later.findings.flatMap((finding) => {
      const previous = before.get(finding.key);
      return previous && differs(previous, finding) ? [{ ...brief(finding), previousAmount: previous.amount }] : [];
    }),
    determinedChange: changeIn('determined'),
    contingentChange: changeIn('contingent'),
    scoreChange,
  };
}
