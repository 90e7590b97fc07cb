import type { Assessment, Debt, Exposure, SourceReport } from './assessment.ts';

export const ivaExposure = ({ byTax }: Exposure, of: Debt['class']): number =>
  byTax.find(({ tax }) => tax === 'iva')?.[of].total ?? 0;

export const UNREAD_SOURCE = 'sii-history';

/** Of a sync cut short: the months that it never read, and when it resumes. */
export const unreadMonths = (sources: readonly SourceReport[]): string | undefined =>
  sources.find(({ source }) => source === UNREAD_SOURCE)?.message;

/** An assessment holds 0 both for "nothing owed" and for "nothing to compute it from". Here the second is null. */
export function knownExposure({
  exposure,
  coverage,
  findings,
  sources = [],
}: Pick<Assessment, 'exposure' | 'coverage' | 'findings'> & Partial<Assessment>) {
  const reconciled = coverage.some((month) => month.reconciled) && !unreadMonths(sources);
  const unquantifiedDebt = findings.some(
    (finding) => finding.class === 'determined' && !finding.quantified && !finding.explained && !finding.prescribed,
  );
  const known = (amount: number, zeroIsKnown: boolean) => (amount !== 0 || zeroIsKnown ? amount : null);
  const { overall } = exposure;
  return {
    determined: known(overall.determined.total, reconciled && !unquantifiedDebt),
    contingent: known(overall.contingent.total, reconciled),
  };
}
