import { type CalendarDate, daysBetween, formatDate, periodOf } from '../../../../../lib/domain/calendar-date.ts';
import { formatPeriod } from '../../../../../lib/domain/period.ts';
import { formatCount, formatPesos } from '../../../../../lib/domain/pesos.ts';
import { noPaymentDeadline } from '../../../engine/deadline.ts';
import { codeEvidence } from '../../../engine/evidence/evidence.ts';
import { isCorrection } from '../../../engine/facts/filings.ts';
import type { Month } from '../../../engine/facts/month.ts';
import { utmOf } from '../../../engine/parameters/parameters.ts';
import { CLEAR, flagged, missingData, type RecordsRule } from '../../../engine/rules/rule.ts';
import { monthly } from '../../../engine/rules/scopes.ts';
import { paragraph } from '../../../engine/rules/wording.ts';
import { withSurcharges } from '../../../engine/surcharges.ts';
import { f29, valueIn } from '../../../forms/f29/lines.ts';

function cost(month: Month, toPay: number, filedOn: CalendarDate, asOf: CalendarDate) {
  if (toPay <= 0) {
    const amount = utmOf(periodOf(asOf), month.parameters);
    return { amount, text: `Sin monto por pagar, la multa mínima es de 1 UTM: ${formatPesos(amount)}.` };
  }
  const { indexation, interest, fines, total } = withSurcharges(toPay, month, filedOn);
  const parts = `reajuste ${formatPesos(indexation)} + interés ${formatPesos(interest)} + multa ${formatPesos(fines)}`;
  const amount = total - toPay;
  return { amount, text: `Sobre los ${formatPesos(toPay)} del código 91: ${parts} = ${formatPesos(amount)}.` };
}

export const f29Late: RecordsRule = {
  id: 'f29-late',
  title: 'F29 presentado fuera de plazo',
  class: 'determined',
  area: 'declaraciones',
  description:
    'El F29 original se presentó después de su plazo (el día 28, si no había nada que pagar). El monto son los ' +
    'recargos hasta esa fecha. Es solo una señal si el código 93 ya los muestra.',
  basis: 'DL 825 art. 64; Código Tributario arts. 53, 97 N°2 y 97 N°11',
  innocentCauses: [
    'El SII prorrogó el plazo, como hace tras una catástrofe.',
    'Los recargos se pagaron con un giro aparte.',
  ],
  nextStep: 'Revisa en sii.cl si los recargos se giraron y pagaron; si están pendientes, solicita su condonación.',
  check: monthly(['declared'], (month, { asOf }) => {
    const { period, returns, deadline } = month;
    const original = returns.find((filed) => !isCorrection(filed));
    const filedOn = returns.find((filed) => filed.originalFiledOn)?.originalFiledOn ?? original?.filedOn;
    if (filedOn && filedOn <= deadline) return CLEAR;
    if (!filedOn || !original || original.doubt) return missingData([{ input: 'f29-original', period }]);
    const toPay = valueIn(original, f29.toPay);
    const limit = toPay > 0 ? deadline : noPaymentDeadline(period);
    if (filedOn <= limit) return CLEAR;
    const charged = valueIn(original, f29.interestAndFines);
    // Surcharges already charged are no exposure, so a table that ran out must not make it provisional.
    const priced = charged > 0 ? { ...month, parameters: { tables: month.parameters.tables } } : month;
    const { amount, text } = cost(priced, toPay, filedOn, asOf);
    return flagged({
      period,
      class: charged > 0 ? 'signal' : 'determined',
      amount,
      message: paragraph(
        `El F29 de ${formatPeriod(period)} vencía el ${formatDate(limit)} y se presentó el ${formatDate(filedOn)},`,
        `con ${formatCount(daysBetween(limit, filedOn), 'día')} de atraso.`,
        text,
        charged > 0 && `La declaración ya incluye ${formatPesos(charged)} de intereses y multas (código 93).`,
      ),
      facts: [filedOn, limit, toPay],
      evidence: codeEvidence(original, f29.toPay, f29.interestAndFines),
    });
  }),
};
