import type { ReturnMonth } from '../../../../../lib/contracts/returns-summary.ts';
import { type CalendarDate, daysBetween, formatDate, periodOf } from '../../../../../lib/domain/calendar-date.ts';
import { formatPeriod, type Period } from '../../../../../lib/domain/period.ts';
import { formatCount, formatPesos } from '../../../../../lib/domain/pesos.ts';
import { valueIn, withTotals } from '../../../engine/form.ts';
import { CLEAR, flagged, missingData } from '../../../engine/rule.ts';
import { chargesOf, withSurcharges } from '../../../engine/surcharges.ts';
import { paragraph } from '../../../engine/wording.ts';
import type { Facts } from '../../../facts/facts.ts';
import { codeEvidence, type FiledReturn, isCorrection, originalFilingDate } from '../../../facts/filings.ts';
import type { Month } from '../../../facts/month.ts';
import { monthly, type RecordsRule } from '../../../facts/scopes.ts';
import { f29Deadline, noPaymentDeadline } from '../../../forms/f29/due.ts';
import { F29, f29 } from '../../../forms/f29/lines.ts';
import { type Parameters, utmOf } from '../../../parameters/parameters.ts';

type Punctuality =
  | { filing: Exclude<ReturnMonth['filing'], 'late'> }
  | { filing: 'late'; original: FiledReturn; filedOn: CalendarDate; limit: CalendarDate };

/** A table that leaves code 91 out does not say that there was nothing to pay. */
const toPayIn = ({ codes }: FiledReturn): number => valueIn({ codes: withTotals(F29, codes, codes) }, f29.toPay);

/** A return with nothing to pay has until the 28th, so past the deadline only the original itself can tell. */
export function punctualityOf({ period, returns, deadline, f29: state }: Month): Punctuality {
  if (state !== 'filed') return { filing: state === 'missing' ? state : 'unknown' };
  const original = returns.find((filed) => !isCorrection(filed));
  const filedOn = originalFilingDate(returns);
  if (filedOn && filedOn <= deadline) return { filing: 'on-time' };
  if (!filedOn || !original || original.doubt) return { filing: 'undated' };
  const pays = toPayIn(original) > 0;
  const limit = pays ? deadline : noPaymentDeadline(period);
  if (filedOn <= limit) return { filing: 'on-time' };
  // The SII adds surcharges to a late original that pays. One without them is more likely a correction.
  const showsSurcharges = valueIn(original, f29.interestAndFines) + valueIn(original, f29.indexation) > 0;
  const saysOriginal =
    original.isCorrection === false ||
    returns.some(({ originalFiledOn }) => originalFiledOn === (original.filedOn ?? filedOn));
  const mayBeCorrection = pays && !showsSurcharges && !saysOriginal;
  return mayBeCorrection ? { filing: 'undated' } : { filing: 'late', original, filedOn, limit };
}

function cost(period: Period, toPay: number, filedOn: CalendarDate, { asOf, profile }: Facts, parameters: Parameters) {
  if (toPay <= 0) {
    const fine = utmOf(periodOf(asOf), parameters);
    return {
      penalty: chargesOf(0, 0, 0, fine),
      text: `Sin monto por pagar, la multa mínima es de 1 UTM: ${formatPesos(fine)}.`,
    };
  }
  const dueOn = f29Deadline(period, profile.day20, parameters);
  const { indexation, interest, fines } = withSurcharges(toPay, { dueOn, parameters }, filedOn);
  const penalty = chargesOf(0, indexation, interest, fines);
  const parts = `reajuste ${formatPesos(indexation)} + interés ${formatPesos(interest)} + multa ${formatPesos(fines)}`;
  return { penalty, text: `Sobre los ${formatPesos(toPay)} del código 91: ${parts} = ${formatPesos(penalty.total)}.` };
}

export const f29Late: RecordsRule = {
  id: 'f29-late',
  title: 'F29 presentado fuera de plazo',
  class: 'determined',
  area: 'declaraciones',
  description:
    'El F29 original se presentó después de su plazo (el día 28, si no había nada que pagar). El monto son los ' +
    'recargos hasta esa fecha. Es solo una señal si el código 93 ya los muestra.',
  forClient: 'La declaración mensual se presentó después de su plazo, y eso tiene recargos.',
  basis: 'DL 825 art. 64; Código Tributario arts. 53, 97 N°2 y 97 N°11',
  innocentCauses: [
    'El SII prorrogó el plazo, como hace tras una catástrofe.',
    'Los recargos se pagaron con un giro aparte.',
  ],
  otherStep:
    'Revisa si el SII giró estos recargos, pide su condonación y paga el saldo. Ninguna rectificatoria los cambia.',
  nextStep: 'Revisa en sii.cl si los recargos se giraron y pagaron; si están pendientes, solicita su condonación.',
  check: monthly(['declared'], (month, facts) => {
    const { period } = month;
    const punctuality = punctualityOf(month);
    if (punctuality.filing === 'on-time') return CLEAR;
    if (punctuality.filing !== 'late') return missingData([{ input: 'f29-original', period }]);
    const { original, filedOn, limit } = punctuality;
    const toPay = toPayIn(original);
    const charged = valueIn(original, f29.interestAndFines);
    // Surcharges already charged are no exposure, so a table that ran out must not make it provisional.
    const parameters = charged > 0 ? { tables: month.parameters.tables } : month.parameters;
    const { penalty, text } = cost(period, toPay, filedOn, facts, parameters);
    return flagged({
      period,
      class: charged > 0 ? 'signal' : 'determined',
      amount: penalty.total,
      message: paragraph(
        `El F29 de ${formatPeriod(period)} vencía el ${formatDate(limit)} y se presentó el ${formatDate(filedOn)},`,
        `con ${formatCount(daysBetween(limit, filedOn), 'día')} de atraso.`,
        text,
        charged > 0 && `La declaración ya incluye ${formatPesos(charged)} de intereses y multas (código 93).`,
      ),
      facts: [filedOn, limit, toPay],
      evidence: codeEvidence(original, f29.toPay, f29.interestAndFines),
      debts: [{ tax: 'late-filing', pesos: 0, penalty }],
    });
  }),
};
