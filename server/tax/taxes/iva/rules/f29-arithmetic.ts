import { formatPeriod } from '../../../../../lib/domain/period.ts';
import { formatPesos } from '../../../../../lib/domain/pesos.ts';
import { valueIn } from '../../../engine/form.ts';
import { CLEAR, flagged } from '../../../engine/rule.ts';
import { paragraph, subtraction } from '../../../engine/wording.ts';
import { codeEvidence } from '../../../facts/filings.ts';
import { LEAST_TOLERANCE } from '../../../facts/registered.ts';
import { monthly, type RecordsRule } from '../../../facts/scopes.ts';
import { f29, sums } from '../../../forms/f29/lines.ts';
import { above } from '../../../rounding.ts';

export const f29Arithmetic: RecordsRule = {
  id: 'f29-arithmetic',
  title: 'El F29 no cuadra',
  class: 'determined',
  area: 'declaraciones',
  description:
    'El IVA determinado más el postergado es menor que débitos menos créditos, o el remanente es mayor que ' +
    'créditos menos débitos, o el crédito por capacitación supera al PPM, por más de $100.',
  forClient: 'Los totales de la declaración no coinciden con la suma de sus partes.',
  basis: 'DL 825 arts. 20 y 26',
  innocentCauses: ['La tabla cargada omite un código, como el 755 del IVA postergado.'],
  nextStep: 'Compara los códigos con el F29 en sii.cl y, si son los declarados, rectifícalo.',
  check: monthly(['declared'], ({ period, declared }) => {
    const [debits, credits, left] = [
      valueIn(declared, f29.totalDebits),
      valueIn(declared, f29.totalCredits),
      valueIn(declared, f29.carriedOut),
    ];
    const settled = valueIn(declared, sums.vatSettled);
    const surplus = Math.max(0, credits - debits);
    const unpaid = above(debits - credits - settled, LEAST_TOLERANCE);
    const carriedOut = above(left - surplus, LEAST_TOLERANCE);
    const [training, ppm] = [valueIn(declared, f29.trainingCredit), valueIn(declared, sums.firstCategoryPpm)];
    const beyondPpm = above(training - ppm, LEAST_TOLERANCE);
    if (unpaid + carriedOut + beyondPpm === 0) return CLEAR;
    return flagged({
      period,
      amount: Math.max(unpaid, carriedOut, beyondPpm),
      message: paragraph(
        unpaid + carriedOut > 0 &&
          `En el F29 de ${formatPeriod(period)}, débitos menos créditos es ${subtraction(debits, credits)}.`,
        unpaid > 0 &&
          `El IVA determinado y el postergado suman ${formatPesos(settled)}: faltan ${formatPesos(unpaid)}.`,
        carriedOut > 0 &&
          `El remanente debía ser ${formatPesos(surplus)} y es ${formatPesos(left)}: sobran ${formatPesos(carriedOut)}.`,
        beyondPpm > 0 &&
          `En ${formatPeriod(period)}, el crédito por capacitación supera al PPM del que se descuenta: ${subtraction(training, ppm)} de más.`,
      ),
      facts: [debits, credits, settled, left, ...(beyondPpm > 0 ? [beyondPpm] : [])],
      evidence: codeEvidence(
        declared,
        f29.vatDue,
        f29.totalDebits,
        f29.totalCredits,
        f29.postponed,
        f29.carriedOut,
        f29.trainingCredit,
      ),
      debts: beyondPpm > 0 ? [{ tax: 'ppm', pesos: beyondPpm }] : [],
      amends: beyondPpm > 0 ? [[f29.trainingCredit, -beyondPpm]] : [],
      correction: { kind: 'difference', excuses: { unpaid, carriedOut } },
    });
  }),
};
