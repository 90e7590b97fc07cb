import type { MissingRecord } from '../../../../lib/contracts/draft.ts';
import { formatPeriod } from '../../../../lib/domain/period.ts';
import type { Figures, FilledForm } from '../../engine/draft.ts';
import { paragraph } from '../../engine/wording.ts';
import { LEAST_TOLERANCE } from '../../facts/registered.ts';
import type { Situation, TaxDraft } from '../../forms/f29/draft/situation.ts';
import { f29, sums } from '../../forms/f29/lines.ts';
import { sum } from '../../rounding.ts';
import { feeEvidence, type MonthFees, payrollEvidence, withheldOf } from './facts.ts';
import { loanIn } from './loan.ts';

const RECORDS = [
  { input: 'fees', name: 'el informe de boletas de honorarios recibidas', lines: [f29.feesWithheld] },
  { input: 'payroll', name: 'el Libro de Remuneraciones', lines: [f29.wagesWithheld, f29.wagesLoanWithheld] },
] as const;

function fillFees(figures: Figures, { reports, withheld }: MonthFees, { month }: Situation): void {
  const loan = sum(reports, ({ receipts }) => loanIn(receipts, 'withheld', month.period));
  const evidence = () => feeEvidence(month);
  const how = paragraph(
    'Lo retenido en las boletas del mes, sin las anuladas. Se declara en el mes del pago: corrígelo si fue otro.',
    !reports.some(({ book }) => book === 'fees-third-party') && 'Si emitió boletas de terceros, súmalas: no se vieron.',
    loan > 0 && `El 3% del préstamo va aparte, en el código ${f29.feesLoanWithheld.code}.`,
  );
  figures.set(f29.feesWithheld.code, { value: withheld - loan, how, evidence });
  if (loan > 0)
    figures.set(f29.feesLoanWithheld.code, { value: loan, how: 'El 3% adicional que traen esas boletas.', evidence });
}

/** A record that is absent leaves its lines to the usual question. One that is partial makes them unknown. */
function fill(figures: Figures, situation: Situation): void {
  const { month } = situation;
  const { fees, payroll, withheldFlaws } = withheldOf(month);
  for (const { input, lines } of RECORDS) {
    const how = withheldFlaws[input].join(' ');
    if (how) for (const { code } of lines) figures.set(code, { value: null, how });
  }
  if (fees) fillFees(figures, fees, situation);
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
