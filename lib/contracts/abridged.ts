import type { Assessment } from './assessment.ts';
import type { ExpositionArea, Finding } from './finding.ts';

/** Up to this many, a run goes whole even to a client that asks for less. */
const MOST_FINDINGS_WHOLE = 150;
const LEADING = 20;

const withoutEvidence = (finding: Finding): Finding => ({ ...finding, evidence: [] });

function firstOfEach(findings: readonly Finding[], most: number, groupOf: (finding: Finding) => string): Finding[] {
  const counts = new Map<string, number>();
  return findings.filter((finding) => {
    const group = groupOf(finding);
    const seen = counts.get(group) ?? 0;
    counts.set(group, seen + 1);
    return seen < most;
  });
}

/**
 * Enough of a large run for its first screen: the leading findings of each area and of the score, and one of each rule,
 * month and state, so that whatever asks "is there any?" gets the whole run's answer. Their evidence is left out.
 */
export function abridge(assessment: Assessment): Assessment {
  const { findings } = assessment;
  if (findings.length <= MOST_FINDINGS_WHOLE) return assessment;
  const kept = new Set([
    ...firstOfEach(findings, LEADING, ({ area }) => area),
    ...firstOfEach(findings, 1, (one) =>
      [one.rule, one.area, one.class, one.period, one.quantified, one.prescribed, !one.explained].join(),
    ),
    ...findings.toSorted((a, b) => b.scoreContribution - a.scoreContribution).slice(0, LEADING),
  ]);
  return { ...assessment, findings: findings.filter((finding) => kept.has(finding)).map(withoutEvidence) };
}

export const lacksFindings = ({ areas, findings }: Assessment): boolean =>
  areas.reduce((sum, { findingCount }) => sum + findingCount, 0) > findings.length;

export const abridgeArea = ({ findings, ...area }: ExpositionArea): ExpositionArea => ({
  ...area,
  findings: findings.slice(0, LEADING),
  findingCount: findings.length,
});
