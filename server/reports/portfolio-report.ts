import type { RiskSubject } from '../../lib/contracts/risk-subject.ts';
import type { CalendarDate } from '../../lib/domain/calendar-date.ts';

/** All that an export of the portfolio is drawn from. */
export interface PortfolioReport {
  date: CalendarDate;
  subjects: RiskSubject[];
  /** Whether they were picked, rather than being the whole portfolio. */
  selection: boolean;
}

export const DUE_F29_LABELS: Record<RiskSubject['f29']['state'], string> = {
  filed: 'Presentado',
  pending: 'Pendiente',
  unknown: 'Sin datos',
};

export type ExposureField = 'exposure' | 'contingentExposure';

/** Null is unknown, as is a 0 with no period reconciled. */
export function knownExposure({ assessment }: RiskSubject, field: ExposureField): number | null {
  return assessment && (assessment[field] || assessment.periodsReconciled > 0) ? assessment[field] : null;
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
