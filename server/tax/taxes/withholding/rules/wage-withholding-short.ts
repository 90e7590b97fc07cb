import { formatPeriod } from '../../../../../lib/domain/period.ts';
import { formatPesos } from '../../../../../lib/domain/pesos.ts';
import { joined } from '../../../engine/evidence.ts';
import type { Flag } from '../../../engine/finding.ts';
import { valueIn } from '../../../engine/form.ts';
import { flagged, type Verdict } from '../../../engine/rule.ts';
import type { Facts } from '../../../facts/facts.ts';
import { codeEvidence } from '../../../facts/filings.ts';
import { type MonthWith, meets, type RecordsRule } from '../../../facts/scopes.ts';
import { f29 } from '../../../forms/f29/lines.ts';
import { payrollEvidence, withheldOf } from '../facts.ts';
import { checkWithholding, WAGES } from '../settlement.ts';

/** With no book, all that shows is a month that breaks the habit. */
function skippedMonths({ months }: Facts): Verdict[] {
  const filed = months.filter((month) => meets(month, ['declared']));
  const withholds = ({ declared }: MonthWith<'declared'>) => valueIn(declared, f29.wagesWithheld) > 0;
  return filed.slice(filed.findIndex(withholds) + 1, Math.max(0, filed.findLastIndex(withholds))).flatMap((month) => {
    const { period, declared } = month;
    if (withholds(month) || withheldOf(month).payroll) return [];
    const finding: Flag = {
      period,
      amount: 0,
      quantified: false,
      message: `El F29 de ${formatPeriod(period)} no declara impuesto único, y hay meses anteriores y posteriores que sí. Falta su Libro de Remuneraciones.`,
      facts: [],
      evidence: codeEvidence(declared, f29.wagesWithheld),
    };
    return { ...flagged(finding), periods: [period] };
  });
}

export const wageWithholdingShort: RecordsRule = {
  id: 'wage-withholding-short',
  title: 'Retención de sueldos declarada de menos',
  class: 'signal',
  area: 'ppm-y-retenciones',
  description:
    'Lo retenido según el Libro de Remuneraciones no aparece en los códigos 48 y 49. Se compara lo acumulado, y se ' +
    'espera a los dos meses siguientes. Sin el libro, se marca un mes sin código 48 entre meses que lo tienen.',
  forClient: 'El impuesto retenido de los sueldos no aparece completo en las declaraciones.',
  basis: 'DL 824 arts. 74 N°1 y 78',
  innocentCauses: [
    'Los sueldos se pagaron al mes siguiente.',
    'Se rebajó un crédito por donaciones.',
    'El libro se reemplazó después.',
  ],
  nextStep: 'Compara el libro con las liquidaciones pagadas ese mes y, si falta impuesto, rectifica el F29.',
  check: (facts) => [
    ...skippedMonths(facts),
    ...checkWithholding(
      WAGES,
      facts,
      ({ month, withheld, declared, open }) => ({
        period: month.period,
        amount: open,
        message:
          `El Libro de Remuneraciones de ${formatPeriod(month.period)} retuvo ${formatPesos(withheld)} y el F29 declara ` +
          `${formatPesos(declared)}. Contando lo declarado en los demás meses, faltan ${formatPesos(open)}.`,
        facts: [withheld, declared, open],
        evidence: joined(codeEvidence(month.declared, ...WAGES.lines), payrollEvidence(month)),
      }),
      (month, withheld) => ({
        message: `El Libro de Remuneraciones de ${formatPeriod(month.period)} retuvo ${formatPesos(withheld)}, y su F29 no se presentó.`,
        evidence: payrollEvidence(month),
      }),
    ),
  ],
};
