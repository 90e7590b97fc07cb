import { formatPesos } from '../../../../../lib/domain/pesos.ts';
import { lineEvidence } from '../../../engine/evidence.ts';
import { valueIn } from '../../../engine/form.ts';
import { CLEAR, flagged, NOT_APPLICABLE, type Result } from '../../../engine/rule.ts';
import { paragraph } from '../../../engine/wording.ts';
import type { RecordsRule } from '../../../facts/scopes.ts';
import { box17, investedIn, withdrawalsIn } from '../../../forms/f22/lines.ts';
import { allowedIncentive } from '../../../forms/f22/rates.ts';
import { watched } from '../../../parameters/parameters.ts';
import { type FiledYear, incomeDebt, onFiled, TOLERANCE, taxEffect } from '../filed.ts';

function check(year: FiledYear): Result {
  const { declared, period } = year;
  const claimed = valueIn(declared, box17.incentive);
  if (claimed === 0) return NOT_APPLICABLE;
  const [invested, tables] = [investedIn(declared.codes), watched(year.parameters)];
  const allowed = allowedIncentive(invested, year.year, tables);
  if (claimed - allowed <= TOLERANCE) return CLEAR;
  const guessedCap = tables.lacking.size > 0 && claimed <= invested / 2 + TOLERANCE;
  const effect = taxEffect(year, box17.incentive, allowed);
  return flagged({
    period,
    ...(guessedCap && { class: 'contingent' }),
    amount: effect.pesos,
    message: paragraph(
      `El F22 por la renta de ${period} rebaja ${formatPesos(claimed)} de incentivo al ahorro, y podía rebajar ${formatPesos(allowed)}: la mitad de la base que quedó invertida tras ${formatPesos(withdrawalsIn(declared.codes))} de retiros, con tope de 5.000 UF.`,
      guessedCap && 'Falta la UF del 31 de diciembre en los parámetros, así que el tope es aproximado.',
      effect.sentence,
    ),
    facts: [claimed, allowed],
    evidence: lineEvidence(declared, [box17.incentive, box17.beforeIncentive, box17.withdrawals, box17.rejected]),
    debts: incomeDebt(effect.pesos),
  });
}

export const f22IncentiveOverclaimed: RecordsRule = {
  id: 'f22-incentive-overclaimed',
  title: 'Incentivo al ahorro sobre el máximo',
  class: 'determined',
  area: 'renta',
  description:
    'El código 1432 supera la mitad de la base menos los retiros y los gastos rechazados, o las 5.000 UF. El SII no descuenta los retiros al recibir el F22. El monto es el mayor impuesto.',
  forClient: 'La declaración de renta rebaja por utilidades reinvertidas más de lo que permite la ley.',
  basis: 'Ley de la Renta art. 14 E',
  innocentCauses: ['Los retiros están informados con reajuste.', 'Un F22 rectificado que aún no se carga.'],
  nextStep: 'Confirma los retiros del año a su valor histórico, y rectifica el F22.',
  otherStep: 'Rectificar el F22.',
  check: onFiled(check),
};
