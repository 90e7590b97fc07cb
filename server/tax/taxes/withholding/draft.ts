import type { MissingRecord } from '../../../../lib/contracts/draft.ts';
import { formatPeriod } from '../../../../lib/domain/period.ts';
import type { Figures, FilledForm } from '../../engine/draft.ts';
import { valueIn } from '../../engine/form.ts';
import { paragraph } from '../../engine/wording.ts';
import { LEAST_TOLERANCE } from '../../facts/registered.ts';
import type { Situation, TaxDraft } from '../../forms/f29/draft/situation.ts';
import { f29, sums } from '../../forms/f29/lines.ts';
import { feeEvidence, type MonthFees, payrollEvidence, withheldOf } from './facts.ts';

const RECORDS = [
  { input: 'fees', name: 'el informe de boletas de honorarios recibidas', lines: [f29.feesWithheld] },
  { input: 'payroll', name: 'el Libro de Remuneraciones', lines: [f29.wagesWithheld, f29.wagesLoanWithheld] },
] as const;

const howOfFees = ({ reports }: MonthFees, { recent }: Situation): string =>
  paragraph(
    'Lo retenido en las boletas del mes, sin las anuladas. Se declara en el mes del pago: corrígelo si fue otro.',
    !reports.some(({ book }) => book === 'fees-third-party') && 'Si emitió boletas de terceros, súmalas: no se vieron.',
    recent.some((filed) => valueIn(filed, f29.feesLoanWithheld) > 0) &&
      `Si incluye el 3% del préstamo, réstalo: va en el código ${f29.feesLoanWithheld.code}.`,
  );

/** A record that is absent leaves its lines to the usual question. One that is partial makes them unknown. */
function fill(figures: Figures, situation: Situation): void {
  const { month } = situation;
  const { fees, payroll, withheldFlaws } = withheldOf(month);
  for (const { input, lines } of RECORDS) {
    const how = withheldFlaws[input].join(' ');
    if (how) for (const { code } of lines) figures.set(code, { value: null, how });
  }
  if (fees) {
    const how = howOfFees(fees, situation);
    figures.set(f29.feesWithheld.code, { value: fees.withheld, how, evidence: () => feeEvidence(month) });
  }
  if (payroll) {
    const figure = {
      how: 'Lo retenido según el Libro de Remuneraciones del mes.',
      evidence: () => payrollEvidence(month),
    };
    figures.set(f29.wagesWithheld.code, { ...figure, value: payroll.tax });
    figures.set(f29.wagesLoanWithheld.code, { ...figure, value: payroll.loan });
  }
}

const missing = ({ month }: Situation, { isBlank }: FilledForm): MissingRecord[] =>
  RECORDS.filter(({ lines }) => lines.some(isBlank)).map(({ input, name }) => ({
    input: 'other',
    period: month.period,
    message: paragraph(
      ...withheldOf(month).withheldFlaws[input],
      `Sube ${name} de ${formatPeriod(month.period)}, o escribe lo retenido.`,
    ),
  }));

export const withholdingDraft: TaxDraft = {
  groups: [sums.feesWithheld, sums.wagesWithheld].map((lines) => ({ lines, toleranceIn: () => LEAST_TOLERANCE })),
  fill,
  missing,
};
