import { formatPeriod } from '../../../../../lib/domain/period.ts';
import { formatPesos } from '../../../../../lib/domain/pesos.ts';
import { joined } from '../../../engine/evidence.ts';
import { codeEvidence } from '../../../facts/filings.ts';
import type { RecordsRule } from '../../../facts/scopes.ts';
import { payrollEvidence } from '../facts.ts';
import { checkWithholding, WAGES } from '../settlement.ts';

export const wageWithholdingShort: RecordsRule = {
  id: 'wage-withholding-short',
  title: 'Retención de sueldos declarada de menos',
  class: 'signal',
  area: 'ppm-y-retenciones',
  description:
    'Lo retenido según el Libro de Remuneraciones no aparece en los códigos 48 y 49. Se compara lo acumulado, y se ' +
    'espera a los dos meses siguientes.',
  forClient: 'El impuesto retenido de los sueldos no aparece completo en las declaraciones.',
  basis: 'DL 824 arts. 74 N°1 y 78',
  innocentCauses: [
    'Los sueldos se pagaron al mes siguiente.',
    'Se rebajó un crédito por donaciones.',
    'El libro se reemplazó después.',
  ],
  nextStep: 'Compara el libro con las liquidaciones pagadas ese mes y, si falta impuesto, rectifica el F29.',
  check: (facts) =>
    checkWithholding(WAGES, facts, ({ month, withheld, declared, open }) => ({
      period: month.period,
      amount: open,
      message:
        `El Libro de Remuneraciones de ${formatPeriod(month.period)} retuvo ${formatPesos(withheld)} y el F29 declara ` +
        `${formatPesos(declared)}. Contando lo declarado en los demás meses, faltan ${formatPesos(open)}.`,
      facts: [withheld, declared, open],
      evidence: joined(codeEvidence(month.declared, ...WAGES.lines), payrollEvidence(month)),
    })),
};
