import type { Covered } from '@/components/common/coverage';
import type { Assessment } from '@/lib/contracts/assessment';
import type { ExpositionArea, Finding } from '@/lib/contracts/finding';
import { isOpen } from '@/lib/domain/open-finding';
import type { Period } from '@/lib/domain/period';
import { shownOutcome } from '@/lib/views/not-checked';

export const coverageOf = ({ coverage }: Assessment): Covered => ({
  periodsReconciled: coverage.filter(({ reconciled }) => reconciled).length,
  periodsInRange: coverage.length,
});

export const areasOf = (assessment: Assessment): ExpositionArea[] =>
  assessment.areas.map((area) => ({
    ...area,
    outcome: shownOutcome(assessment, area),
    findings: assessment.findings.filter((finding) => finding.area === area.area),
  }));

export interface NextStep {
  finding: Finding;
  periods: Period[];
}

/** The most pressing open finding of each rule, with every month that rule flagged. */
export function nextStepsOf(findings: Finding[]): NextStep[] {
  const steps = new Map<string, NextStep>();
  for (const finding of findings.filter(isOpen)) {
    const step = steps.get(finding.rule) ?? { finding, periods: [] };
    if (finding.period) step.periods.push(finding.period);
    steps.set(finding.rule, step);
  }
  return [...steps.values()];
}
