import type { Finding } from '../../../lib/contracts/finding.ts';
import { isOpen } from '../../../lib/domain/open-finding.ts';
import type { RiskLevel } from '../../../lib/domain/risk-level.ts';
import { sum } from '../rounding.ts';

export type Scored = Pick<Finding, 'rule' | 'class' | 'amount' | 'prescribed' | 'explained'> & {
  gravity?: number | undefined;
};

export interface Score {
  score: number | null;
  level: RiskLevel;
  /** Each finding's points, in the order given. */
  contributions: number[];
}

const CLASS_FACTORS = { determined: 1, contingent: 0.4 };
const USUAL_GRAVITY = 0.03;
export const USUAL_SIGNAL_GRAVITY = 0.05;
/** Worth 39 points, short of `high`. */
const MOST_SIGNAL_WEIGHT = 0.5;
/** Worth 22 points: a fault found where no month could be reconciled is never `low`. */
const BLIND_WEIGHT = 0.25;

/** The pesos that count as grave for a taxpayer. It grows more slowly than sales, so a large debt is never trivial. */
const yardstick = (monthlySales: number): number => 500_000 + 600 * Math.sqrt(Math.max(0, monthlySales));

const levelOf = (score: number): RiskLevel =>
  score >= 80 ? 'critical' : score >= 50 ? 'high' : score >= 20 ? 'medium' : 'low';

/** A rule's signals count once between them, however many months repeat it. */
function signalWeights(findings: readonly Scored[]): Map<string, number> {
  const rules = new Map<string, { gravity: number; count: number }>();
  for (const { rule, gravity = USUAL_SIGNAL_GRAVITY } of findings.filter((f) => f.class === 'signal' && isOpen(f)))
    rules.set(rule, { gravity, count: (rules.get(rule)?.count ?? 0) + 1 });
  const total = sum([...rules.values()], ({ gravity }) => gravity);
  const kept = total > MOST_SIGNAL_WEIGHT ? MOST_SIGNAL_WEIGHT / total : 1;
  return new Map([...rules].map(([rule, { gravity, count }]) => [rule, (gravity * kept) / count]));
}

export function scoreOf(findings: readonly Scored[], monthlySales: number, anyReconciled: boolean): Score {
  if (!anyReconciled && !findings.some((finding) => finding.class !== 'signal' && isOpen(finding)))
    return { score: null, level: 'unknown', contributions: findings.map(() => 0) };
  const signals = signalWeights(findings);
  const weights = findings.map((finding) => {
    if (!isOpen(finding)) return 0;
    if (finding.class === 'signal') return signals.get(finding.rule) ?? 0;
    const size = finding.amount / yardstick(monthlySales);
    return CLASS_FACTORS[finding.class] * ((finding.gravity ?? USUAL_GRAVITY) + 0.5 * Math.sqrt(size) + 0.8 * size);
  });
  const total = sum(weights, (weight) => weight);
  const score = Math.round(100 * (1 - Math.exp(-total - (anyReconciled ? 0 : BLIND_WEIGHT))));
  const contributions = weights.map((weight) => (weight > 0 ? Math.round((10 * score * weight) / total) / 10 : 0));
  return { score, level: levelOf(score), contributions };
}
