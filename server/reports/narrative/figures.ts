import type { Assessment, Charges } from '../../../lib/contracts/assessment.ts';
import type { Finding } from '../../../lib/contracts/finding.ts';
import { knownExposure } from '../../../lib/contracts/known-exposure.ts';
import { CHARGE_LABELS } from '../../../lib/domain/assessment-labels.ts';
import type { FindingClass } from '../../../lib/domain/finding-labels.ts';
import { isOpen } from '../../../lib/domain/open-finding.ts';
import { formatCount, formatInteger, formatPesos } from '../../../lib/domain/pesos.ts';
import { LEVEL_LABELS } from '../../../lib/domain/risk-level.ts';

export const UNKNOWN_AMOUNT = 'Sin determinar';

export const CHARGE_PARTS: (readonly [keyof Charges, string])[] = [...CHARGE_LABELS, ['total', 'Total']];

/** Null is unknown. */
export interface HeadlineFigures {
  determined: number | null;
  contingent: number | null;
  overstatedCarryForward: number | null;
}

export const openFindings = (assessment: Assessment, findingClass: FindingClass): Finding[] =>
  assessment.findings.filter((finding) => finding.class === findingClass && isOpen(finding));

export const reconciledCount = ({ coverage }: Assessment): number =>
  coverage.filter((month) => month.reconciled).length;

export const hasUnquantifiedDebt = (assessment: Assessment): boolean =>
  openFindings(assessment, 'determined').some((finding) => !finding.quantified);

export function headlineFigures(assessment: Assessment): HeadlineFigures {
  const carried = assessment.exposure.overstatedCarryForward;
  const carriedIsKnown = carried !== 0 || reconciledCount(assessment) > 0;
  return { ...knownExposure(assessment), overstatedCarryForward: carriedIsKnown ? carried : null };
}

export const formatKnownPesos = (amount: number | null): string =>
  amount === null ? UNKNOWN_AMOUNT : formatPesos(amount);

/** Empty for a signal that is not about pesos. */
export function formatFindingAmount(finding: Finding): string {
  if (finding.class === 'signal' && finding.amount === 0) return '';
  return finding.quantified ? formatPesos(finding.amount) : 'Sin cuantificar';
}

export function formatCoverage(assessment: Assessment): string {
  if (assessment.coverage.length === 0) return 'Ningún período con datos';
  const inRange = formatCount(assessment.coverage.length, 'período comparado', 'períodos comparados');
  return `${formatInteger(reconciledCount(assessment))} de ${inRange}`;
}

/** `Alto, 62 de 100`. */
export const formatLevel = ({ level, score }: Pick<Assessment, 'level' | 'score'>): string =>
  score === null ? LEVEL_LABELS[level] : `${LEVEL_LABELS[level]}, ${formatInteger(score)} de 100`;
