import { formatPeriod } from '../../../../../lib/domain/period.ts';
import { formatPesos } from '../../../../../lib/domain/pesos.ts';
import { codeEvidence } from '../../../engine/evidence/evidence.ts';
import { LEAST_TOLERANCE } from '../../../engine/facts/registered.ts';
import { CLEAR, flagged, missingData, NOT_APPLICABLE, type RecordsRule } from '../../../engine/rules/rule.ts';
import { monthly } from '../../../engine/rules/scopes.ts';
import { subtraction } from '../../../engine/rules/wording.ts';
import { f29, valueIn } from '../../../forms/f29/lines.ts';
import { above, percentOf } from '../../../rounding.ts';

export const ppmShortfall: RecordsRule = {
  id: 'ppm-shortfall',
  title: 'PPM declarado de menos',
  class: 'determined',
  area: 'ppm-y-retenciones',
  description:
    'El PPM (código 62) es menor que su base por su tasa, por más de $100. Es solo una señal si lo bajo es la ' +
    'base (código 563) frente a las ventas registradas.',
  basis: 'Ley de la Renta arts. 14 D, 84, 90 y 91',
  innocentCauses: [
    'Los PPM están suspendidos por pérdidas.',
    'En el régimen Pro Pyme la base son los ingresos percibidos, no los facturados.',
  ],
  nextStep: 'Confirma el régimen, la tasa y la base del PPM; si no hay suspensión, rectifica el F29.',
  check: monthly(['declared'], ({ period, declared, sales }) => {
    const [base, rate, paid] = [
      valueIn(declared, f29.ppmBase),
      valueIn(declared, f29.ppmRate),
      valueIn(declared, f29.ppm),
    ];
    const due = percentOf(base, rate);
    const evidence = codeEvidence(declared, f29.ppm, f29.ppmBase, f29.ppmRate);
    if (due - paid > LEAST_TOLERANCE)
      return flagged({
        period,
        amount: due - paid,
        message:
          `En ${formatPeriod(period)}, el PPM es ${formatPesos(base)} × ${String(rate).replace('.', ',')}% = ` +
          `${formatPesos(due)} y el F29 declara ${formatPesos(paid)}: faltan ${formatPesos(due - paid)}.`,
        facts: [base, rate, paid],
        evidence,
      });
    if (valueIn(declared, f29.ppmLoss) > 0) return NOT_APPLICABLE;
    if (!sales) return missingData([{ input: 'sales', period }]);
    const amount = above(sales.netSales - base, sales.tolerance);
    if (amount === 0) return CLEAR;
    return flagged({
      period,
      class: 'signal',
      amount,
      message:
        `La base del PPM de ${formatPeriod(period)} es menor que las ventas registradas: ` +
        `${subtraction(sales.netSales, base)}. Es una diferencia de base, no de impuesto.`,
      facts: [sales.netSales, base],
      evidence,
    });
  }),
};
