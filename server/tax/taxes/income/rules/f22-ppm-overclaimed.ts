import { joined, lineEvidence } from '../../../engine/evidence.ts';
import { valueIn } from '../../../engine/form.ts';
import { CLEAR, flagged, missingData, type Result } from '../../../engine/rule.ts';
import { paragraph, subtraction } from '../../../engine/wording.ts';
import type { Facts } from '../../../facts/facts.ts';
import { lacksOf, type RecordsRule } from '../../../facts/scopes.ts';
import { f22, givenTotals } from '../../../forms/f22/lines.ts';
import { watched } from '../../../parameters/parameters.ts';
import { above, sum } from '../../../rounding.ts';
import { type FiledYear, incomeDebt, isTransparent, onFiled, TOLERANCE } from '../filed.ts';
import { ppmEvidence, ppmPayments } from '../totals.ts';

const SHARE_TOLERATED = 0.002;

/** What an F22 takes as its PPM, against what the year's F29s give. */
export function ppmClaimOf({ declared, months, parameters }: FiledYear, facts: Facts) {
  const onlyTotal = f22.allPpm.code in givenTotals(declared.codes);
  const line = onlyTotal ? f22.allPpm : f22.ppm;
  const tables = watched(parameters);
  const payments = months.flatMap(({ month }) => (month ? ppmPayments(month, tables) : []));
  return {
    line,
    onlyTotal,
    payments,
    claimed: valueIn(declared, line),
    paid: sum(payments, ({ indexed }) => indexed),
    guessedIndex: tables.lacking.size > 0,
    lacks: months.flatMap(({ period }) => lacksOf(period, ['declared'], facts)),
  };
}

function check(year: FiledYear, facts: Facts): Result {
  const { line, onlyTotal, payments, claimed, paid, guessedIndex, lacks } = ppmClaimOf(year, facts);
  const excess = above(claimed - paid, Math.max(TOLERANCE, paid * SHARE_TOLERATED));
  if (excess === 0) return CLEAR;
  if (lacks.length > 0) return missingData(lacks);
  return flagged({
    period: year.period,
    ...((onlyTotal || guessedIndex) && { class: 'contingent' }),
    amount: excess,
    message: paragraph(
      `El F22 por la renta de ${year.period} usa más PPM (código ${line.code}) que los de sus F29, reajustados: ${subtraction(claimed, paid)}.`,
      onlyTotal && 'Solo muestra el total, que puede incluir PPM voluntarios.',
      guessedIndex && 'Falta el IPC de noviembre en los parámetros, así que el reajuste es aproximado.',
      isTransparent(year) && 'La empresa no paga el impuesto: son sus dueños quienes usan esos PPM.',
    ),
    facts: [claimed, paid],
    evidence: joined(lineEvidence(year.declared, [line]), ppmEvidence(payments)),
    debts: isTransparent(year) ? [] : incomeDebt(excess),
  });
}

export const f22PpmOverclaimed: RecordsRule = {
  id: 'f22-ppm-overclaimed',
  title: 'PPM usados de más en el F22',
  class: 'determined',
  area: 'renta',
  description:
    'Con los doce F29 del año a la vista, el código 1904 supera los PPM reajustados por más de $100 y de 0,2%. Es contingente si el formulario solo muestra el código 36.',
  forClient: 'La declaración de renta descuenta más pagos provisionales que los declarados durante el año.',
  basis: 'Ley de la Renta arts. 93, 95 y 97',
  innocentCauses: ['PPM voluntarios pagados con el F50.', 'Un F29 rectificado que aún no se carga.'],
  nextStep: 'Compara con la cartola de PPM de sii.cl. Si no hay otros pagos, rectifica el F22.',
  otherStep: 'Rectificar el F22.',
  check: onFiled(check),
};
