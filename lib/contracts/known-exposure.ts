import { TAX_LABELS } from '../domain/taxes.ts';
import type { Assessment, Charges, Exposure } from './assessment.ts';

/** The charges of every tax. An assessment that predates `overall` holds the other taxes as one sum, with no surcharges. */
export function overallExposure({ overall, determined, contingent, audit, other }: Exposure) {
  const withOther = (iva: Charges): Charges => ({ ...iva, tax: iva.tax + other, total: iva.total + other });
  return overall ?? { determined: withOther(determined), contingent, audit: withOther(audit) };
}

const NO_CHARGES: Charges = { tax: 0, indexation: 0, interest: 0, fines: 0, total: 0 };

/** The taxes behind `overallExposure`, with their names. */
export function exposureByTax({ byTax, determined, contingent, other }: Exposure) {
  const taxes = byTax?.map(({ tax, ...charges }) => ({ label: TAX_LABELS[tax], ...charges })) ?? [
    { label: TAX_LABELS.iva, determined, contingent },
    {
      label: 'PPM, IVA retenido y atrasos',
      determined: { ...NO_CHARGES, tax: other, total: other },
      contingent: NO_CHARGES,
    },
  ];
  return taxes.filter((tax) => tax.determined.total + tax.contingent.total > 0);
}

/** A month that was not compared is replayed on its return alone, where finding no debt says nothing. */
export const knownReplay = (
  { replay, coverage }: Pick<Assessment, 'replay' | 'coverage'>,
  kind: keyof Assessment['replay'],
) =>
  replay[kind].map((month) => {
    const charges = month.figures?.charges;
    const compared = coverage.some(({ period, reconciled }) => period === month.period && reconciled);
    return { ...month, debt: charges && (compared || charges.total > 0) ? charges : null };
  });

export type KnownReplayMonth = ReturnType<typeof knownReplay>[number];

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
  const overall = overallExposure(exposure);
  return {
    determined: known(overall.determined.total, reconciled && !unquantifiedDebt),
    contingent: known(overall.contingent.total, reconciled),
  };
}
