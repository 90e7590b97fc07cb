import { formatPesos } from '../../../../../lib/domain/pesos.ts';
import { joined, lineEvidence } from '../../../engine/evidence.ts';
import { valueIn } from '../../../engine/form.ts';
import { CLEAR, flagged, NOT_APPLICABLE, type Result } from '../../../engine/rule.ts';
import type { Facts } from '../../../facts/facts.ts';
import type { RecordsRule } from '../../../facts/scopes.ts';
import { box17, box22, regimeOfBox } from '../../../forms/f22/lines.ts';
import { type FiledYear, incomeDebt, isTransparent, lacksF22, onFiled, TOLERANCE, taxEffect } from '../filed.ts';
import { lossOf, yearBefore } from '../years.ts';

function check(year: FiledYear, facts: Facts): Result {
  const { declared, period } = year;
  const line = (isTransparent(year) ? box22 : box17).earlierLoss;
  const claimed = valueIn(declared, line);
  if (claimed === 0) return NOT_APPLICABLE;
  const before = yearBefore(facts, year);
  const loss = lossOf(before);
  if (loss === null || !before.declared) return lacksF22(before);
  if (claimed - loss <= TOLERANCE) return CLEAR;
  const effect = taxEffect(year, line, loss);
  const earlierBase = (regimeOfBox(before.declared.codes) === 'pro-pyme-transparent' ? box22 : box17).base;
  return flagged({
    period,
    amount: effect.pesos,
    message: `El F22 por la renta de ${period} rebaja ${formatPesos(claimed)} de pérdidas anteriores, y el de ${before.period} ${loss > 0 ? `dejó ${formatPesos(loss)}` : 'no dejó pérdida'}. ${effect.sentence}`,
    facts: [claimed, loss],
    evidence: joined(lineEvidence(declared, [line]), lineEvidence(before.declared, [earlierBase])),
    debts: incomeDebt(effect.pesos),
  });
}

export const f22LossOverstated: RecordsRule = {
  id: 'f22-loss-overstated',
  title: 'Pérdida de arrastre mayor que la declarada',
  class: 'contingent',
  area: 'renta',
  description:
    'El código 1426 o 1627 supera la pérdida del F22 anterior. El monto es el mayor impuesto; en el régimen transparente es 0, y cambia la base de los dueños.',
  forClient: 'La declaración de renta rebaja una pérdida mayor que la declarada el año anterior.',
  basis: 'Ley de la Renta arts. 14 D y 31 N°3',
  innocentCauses: ['El F22 anterior se rectificó.', 'La pérdida se reajustó.'],
  nextStep: 'Carga el F22 anterior vigente. Si la diferencia sigue, rectifica el que la rebaja.',
  otherStep: 'Rectificar el F22.',
  check: onFiled(check),
};
