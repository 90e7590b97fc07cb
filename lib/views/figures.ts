import type { Assessment, Charges, Exposure } from '../contracts/assessment.ts';
import { knownExposure } from '../contracts/known-exposure.ts';
import { TABLE_LABELS } from '../domain/assessment-labels.ts';
import type { FindingClass } from '../domain/finding-labels.ts';
import { isOpen } from '../domain/open-finding.ts';
import { formatPeriodRuns, formatPeriodShort, type Period } from '../domain/period.ts';
import { formatCount, formatInteger, formatPesos } from '../domain/pesos.ts';
import { LEVEL_LABELS } from '../domain/risk-level.ts';
import { pesosCell } from './model.ts';

/** The parts of a debt's total. */
export const CHARGE_LABELS = [
  ['tax', 'Impuesto'],
  ['indexation', 'Reajuste'],
  ['interest', 'Intereses'],
  ['fines', 'Multas'],
] as const;

export const CHARGE_PARTS: (readonly [keyof Charges, string])[] = [...CHARGE_LABELS, ['total', 'Total']];

export const openFindings = ({ findings }: Assessment, findingClass: FindingClass) =>
  findings.filter((finding) => finding.class === findingClass && isOpen(finding));

export const hasUnquantifiedDebt = (assessment: Assessment): boolean =>
  openFindings(assessment, 'determined').some((finding) => !finding.quantified);

export interface Compared {
  periodsReconciled: number;
  periodsInRange: number;
}

export const coverageOf = ({ coverage }: Assessment): Compared => ({
  periodsReconciled: coverage.filter(({ reconciled }) => reconciled).length,
  periodsInRange: coverage.length,
});

export const describeCoverage = ({ periodsReconciled, periodsInRange }: Compared): string =>
  periodsInRange === 0
    ? 'Ningún mes con datos'
    : `${formatInteger(periodsReconciled)} de ${formatCount(periodsInRange, 'mes comparado', 'meses comparados')}`;

export const anyCompared = ({ coverage }: Assessment): boolean => coverage.some(({ reconciled }) => reconciled);

/** Null is unknown. */
export function headlineFigures(assessment: Assessment) {
  const carried = assessment.exposure.overstatedCarryForward;
  return { ...knownExposure(assessment), overstatedCarryForward: carried || anyCompared(assessment) ? carried : null };
}

/** `Alto, 62 de 100`. */
export const formatLevel = ({ level, score }: Pick<Assessment, 'level' | 'score'>): string =>
  score === null ? LEVEL_LABELS[level] : `${LEVEL_LABELS[level]}, ${formatInteger(score)} de 100`;

/** `ene 2026 a mar 2026, jun 2026`, or a count and a span where the list would be long. */
export function briefPeriods(periods: readonly (Period | null)[], mostRuns = 3): string {
  const sorted = [...new Set(periods)].filter((period) => period !== null).sort();
  const runs = formatPeriodRuns(sorted, formatPeriodShort);
  if (runs.split(',').length <= mostRuns) return runs;
  const [first, last] = [sorted[0], sorted.at(-1)].map((period) => formatPeriodShort(period ?? ''));
  return `${formatCount(sorted.length, 'período')} entre ${first} y ${last}`;
}

export const unreviewedExposure = ({ coverage, findings }: Assessment, exposure: Exposure) =>
  knownExposure({ exposure, coverage, findings: findings.map((finding) => ({ ...finding, explained: null })) });

/** The result without the analyst's explanations, which always stands beside the reviewed one. */
export function describeUnreviewed(assessment: Assessment): string {
  const { unreviewed, findings } = assessment;
  if (!unreviewed) return '';
  const explained = findings.filter((finding) => finding.explained).length;
  const { determined, contingent } = unreviewedExposure(assessment, unreviewed.exposure);
  return (
    `Las cifras excluyen ${formatCount(explained, 'hallazgo explicado', 'hallazgos explicados')}. ` +
    `Sin esa revisión: exposición determinada ${pesosCell(determined).text}; ` +
    `contingente ${pesosCell(contingent).text}; nivel ${formatLevel(unreviewed)}.`
  );
}

/** Only the interest rate is lacking, which happens twice a year and moves little. */
export const isBarelyProvisional = ({ provisionalTables }: Exposure): boolean =>
  provisionalTables.join() === 'interest';

/** Why the figures are provisional, if they are. */
export function describeProvisional(exposure: Exposure): string {
  const { provisional, provisionalTables, perInterestPoint: point } = exposure;
  if (!provisional) return '';
  if (isBarelyProvisional(exposure) && point) {
    const moves = [
      point.determined > 0 && `unos ${formatPesos(point.determined)} la exposición determinada`,
      point.contingent > 0 && `unos ${formatPesos(point.contingent)} la exposición contingente`,
    ].filter(Boolean);
    const stake =
      moves.length > 0
        ? `cada punto de diferencia movería en ${moves.join(' y en ')}`
        : 'la diferencia no llegaría a un peso';
    return `Cifras provisionales solo en los intereses: falta la tasa de interés penal del semestre, y se usó la anterior. Es poco lo que puede cambiar: ${stake}.`;
  }
  const tables = provisionalTables.map((table) => TABLE_LABELS[table]).join(', ');
  return `Cifras provisionales: faltan valores de ${tables || 'una tabla de parámetros'}, y se usó el último conocido.`;
}
