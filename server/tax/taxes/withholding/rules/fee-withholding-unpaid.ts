import { formatPeriod } from '../../../../../lib/domain/period.ts';
import { formatPesos } from '../../../../../lib/domain/pesos.ts';
import { joined } from '../../../engine/evidence.ts';
import { codeEvidence } from '../../../facts/filings.ts';
import type { RecordsRule } from '../../../facts/scopes.ts';
import { f29 } from '../../../forms/f29/lines.ts';
import { feeEvidence } from '../facts.ts';
import { checkWithholding, FEES } from '../settlement.ts';

export const feeWithholdingUnpaid: RecordsRule = {
  id: 'fee-withholding-unpaid',
  title: 'Retención de honorarios sin enterar',
  class: 'contingent',
  area: 'ppm-y-retenciones',
  description:
    'Lo retenido en las boletas de honorarios recibidas, y en las de terceros si se sincronizaron, no aparece en los ' +
    'códigos 151 y 155. Se compara lo acumulado, y se espera a los dos meses siguientes. Un F29 no presentado debe todo lo que retuvo su informe.',
  forClient: 'El impuesto retenido en boletas de honorarios no aparece completo en las declaraciones.',
  basis: 'DL 824 arts. 74 N°2 y 78; Código Tributario art. 97 N°11',
  innocentCauses: [
    'El honorario no se ha pagado, o se pagó más tarde: la retención es del mes del pago.',
    'La boleta está en disputa, o se emitió sin que el contribuyente la pidiera.',
  ],
  nextStep:
    'Averigua cuándo se pagó cada boleta y rectifica el F29 de ese mes. Si una no corresponde, pide que la anulen.',
  check: (facts) =>
    checkWithholding(
      FEES,
      facts,
      ({ month, withheld, declared, open }) => ({
        period: month.period,
        amount: open,
        message:
          `Las boletas de ${formatPeriod(month.period)} retuvieron ${formatPesos(withheld)} y su F29 declara ` +
          `${formatPesos(declared)}. Contando lo declarado en los demás meses, quedan ${formatPesos(open)} sin enterar.`,
        facts: [withheld, declared, open],
        evidence: joined(codeEvidence(month.declared, ...FEES.lines), feeEvidence(month)),
        debts: [{ tax: 'fees', pesos: open }],
        amends: [[f29.feesWithheld, open]],
      }),
      (month, withheld) => ({
        message: `Las boletas de ${formatPeriod(month.period)} retuvieron ${formatPesos(withheld)}, y su F29 no se presentó.`,
        evidence: feeEvidence(month),
        debts: [{ tax: 'fees', pesos: withheld }],
      }),
    ),
};
