import type { Assessment, Debt, Exposure } from './assessment.ts';

export const ivaExposure = ({ byTax }: Exposure, of: Debt['class']): number =>
  byTax.find(({ tax }) => tax === 'iva')?.[of].total ?? 0;

/** An assessment holds 0 both for "nothing owed" and for "nothing to compute it from". Here the second is null. */
export function knownExposure({
  exposure,
  coverage,
  findings,
}: Pick<Assessment, 'exposure' | 'coverage' | 'findings'>) {
  const reconciled = coverage.some((month) => month.reconciled);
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
