import type { Finding } from '../../../lib/contracts/finding.ts';
import { FINDING_CLASSES } from '../../../lib/domain/finding-labels.ts';
import { formatPeriodRuns, formatPeriodShort, type Period } from '../../../lib/domain/period.ts';
import { formatCount } from '../../../lib/domain/pesos.ts';

/** The findings of one rule and class, most pressing first. */
export type FindingGroup = [Finding, ...Finding[]];

/** Determined groups first, then contingent ones, then signals; within a class, in the assessment's own order. */
export function groupFindings(findings: readonly Finding[]): FindingGroup[] {
  const groups = new Map<string, FindingGroup>();
  for (const finding of findings) {
    const key = `${finding.class} ${finding.rule}`;
    const group = groups.get(key);
    if (group) group.push(finding);
    else groups.set(key, [finding]);
  }
  return [...groups.values()].sort(([a], [b]) => FINDING_CLASSES.indexOf(a.class) - FINDING_CLASSES.indexOf(b.class));
}

export const sumOfAmounts = (findings: readonly Finding[]): number =>
  findings.reduce((sum, { amount }) => sum + amount, 0);

const MOST_RUNS = 3;

/** `ene 2026 a mar 2026, jun 2026`, or a count and a span where the list would be long. */
export function briefPeriods(periods: readonly (Period | null)[], mostRuns = MOST_RUNS): string {
  const sorted = [...new Set(periods)].filter((period) => period !== null).sort();
  const runs = formatPeriodRuns(sorted, formatPeriodShort);
  if (runs.split(',').length <= mostRuns) return runs;
  const [first, last] = [sorted[0], sorted.at(-1)].map((period) => formatPeriodShort(period ?? ''));
  return `${formatCount(sorted.length, 'período')} entre ${first} y ${last}`;
}

/** The most that each list may show, so that all together stay within a budget and short lists stay whole. */
export function fairShare(sizes: readonly number[], budget: number): number {
  const shown = (share: number) => sizes.reduce((sum, size) => sum + Math.min(size, share), 0);
  if (shown(budget) <= budget && sizes.every((size) => size <= budget)) return budget;
  let share = Math.max(1, Math.floor(budget / sizes.length));
  while (share < budget && shown(share + 1) <= budget) share += 1;
  return share;
}
