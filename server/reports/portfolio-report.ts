import type { RiskSubject } from '../../lib/contracts/risk-subject.ts';
import type { CalendarDate } from '../../lib/domain/calendar-date.ts';
import { splitByTax } from '../../lib/views/standing-words.ts';

/** All that an export of the portfolio is drawn from. */
export interface PortfolioReport {
  date: CalendarDate;
  subjects: RiskSubject[];
  /** Whether they were picked, rather than being the whole portfolio. */
  selection: boolean;
}

export type ExposureField = 'exposure' | 'contingentExposure';

/** Null is unknown, as is a 0 with no period reconciled. */
export function knownExposure({ assessment }: RiskSubject, field: ExposureField): number | null {
  return assessment && (assessment[field] || assessment.periodsReconciled > 0) ? assessment[field] : null;
}

/** A client's determined exposure, by the name of each tax. */
export const taxesOf = ({ assessment }: RiskSubject): Map<string, number> =>
  new Map(splitByTax(assessment?.exposureByTax ?? {}).map(({ label, amount }) => [label, amount]));

/** The same over many, largest first. */
export function totalsByTax(subjects: readonly RiskSubject[]): [label: string, amount: number][] {
  const totals = new Map<string, number>();
  for (const [label, amount] of subjects.flatMap((subject) => [...taxesOf(subject)]))
    totals.set(label, (totals.get(label) ?? 0) + amount);
  return [...totals].sort(([, a], [, b]) => b - a);
}

/** Largest determined exposure first, then contingent, then score. Unknown comes before a known nothing. */
export function worstFirst(subjects: readonly RiskSubject[]): RiskSubject[] {
  const larger = (a: RiskSubject, b: RiskSubject, field: ExposureField | 'findingCount') =>
    (b.assessment?.[field] ?? 0) - (a.assessment?.[field] ?? 0);
  const score = (subject: RiskSubject) => subject.assessment?.score ?? 100;
  return subjects.toSorted(
    (a, b) =>
      larger(a, b, 'exposure') ||
      larger(a, b, 'contingentExposure') ||
      larger(a, b, 'findingCount') ||
      score(b) - score(a),
  );
}
