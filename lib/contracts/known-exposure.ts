import type { Assessment, Charges, Exposure } from './assessment.ts';

/** The charges of every tax. An assessment that predates `overall` holds the other taxes as one sum, with no surcharges. */
export function overallExposure({ overall, determined, contingent, audit, other }: Exposure) {
  const withOther = (iva: Charges): Charges => ({ ...iva, tax: iva.tax + other, total: iva.total + other });
  return overall ?? { determined: withOther(determined), contingent, audit: withOther(audit) };
}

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
  return {
    determined: known(exposure.determined.total, reconciled && !unquantifiedDebt),
    contingent: known(exposure.contingent.total, reconciled),
  };
}
