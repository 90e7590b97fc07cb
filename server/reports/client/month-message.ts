import type { ClosingClient } from '../../../lib/contracts/closing.ts';
import { type CalendarDate, formatDateLong } from '../../../lib/domain/calendar-date.ts';
import { isFiled } from '../../../lib/domain/closing-steps.ts';
import { formatPeriod, type Period } from '../../../lib/domain/period.ts';
import { formatPesos } from '../../../lib/domain/pesos.ts';
import { mustBeCorrected } from '../../../lib/views/closing-words.ts';
import { type Codes, valueIn } from '../../tax/engine/form.ts';
import { f29, sums } from '../../tax/forms/f29/lines.ts';
import type { Wording } from './letter.ts';

export interface MonthToTell extends ClosingClient {
  period: Period;
  today: CalendarDate;
  /** Those of `toPay`. */
  codes: Codes;
  postponedUntil: CalendarDate;
}

/** The parts add up to the total: whatever has no name of its own is the last. */
function breakdown(form: MonthToTell, total: number): string {
  const [debits, credits] = [f29.totalDebits, f29.totalCredits].map((line) => formatPesos(valueIn(form, line)));
  const parts: [name: string, amount: number, why?: string][] = [
    ['IVA', valueIn(form, f29.vatDue), ` (${debits} de sus ventas, menos ${credits} a su favor)`],
    ['Anticipo del impuesto a la renta (PPM)', valueIn(form, sums.anyPpm)],
    ['Impuesto retenido en boletas de honorarios', valueIn(form, sums.feesWithheld)],
    ['Impuesto retenido de los sueldos', valueIn(form, sums.wagesWithheld)],
  ];
  const rest = parts.reduce((left, [, amount]) => left - amount, total);
  parts.push([rest > 0 ? 'Otros impuestos y retenciones' : 'Créditos que se descuentan', rest]);
  const lines = parts.flatMap(([name, amount, why = '']) => (amount ? `- ${name}: ${formatPesos(amount)}${why}` : []));
  const whole =
    total === form.stillToPay ? 'El monto se compone de:' : `El total de ${formatPesos(total)} se compone de:`;
  return [whole, ...lines].join('\n');
}

function deadline({ dueOn, today }: MonthToTell): string {
  const day = formatDateLong(dueOn);
  return today > dueOn
    ? `. El plazo venció el ${day}, por lo que el SII sumará recargos: le recomendamos pagar cuanto antes.`
    : ` a más tardar el ${day}. Después de esa fecha, el SII cobra recargos.`;
}

function whatToPay(month: MonthToTell): string {
  const { step, paid, stillToPay, dueOn, today } = month;
  const filed = isFiled(step);
  if (paid && !stillToPay) return `Se pagaron ${formatPesos(paid)}.`;
  if (!stillToPay) {
    const stillDue = ` Igual hay que presentarla: el plazo ${today > dueOn ? 'venció' : 'vence'} el ${formatDateLong(dueOn)}.`;
    return `No tiene impuesto que pagar con ella.${filed || step === 'not-required' ? '' : stillDue}`;
  }
  const owed = paid
    ? `Se pagaron ${formatPesos(paid)}. Aún debe pagar`
    : filed && month.declared !== 0
      ? 'Si aún no la ha pagado, debe pagar'
      : 'Debe pagar';
  return `${owed} ${formatPesos(stillToPay)}${deadline(month)}`;
}

function whatToCorrect(month: MonthToTell): string | false {
  const { difference, declared } = month;
  if (!difference || !mustBeCorrected(month)) return false;
  const { short, carriedInExcess } = difference;
  return short > 0
    ? `Se declararon ${formatPesos(declared ?? 0)}, pero según sus registros corresponden ${formatPesos(short)} más. Hay que corregir la declaración.`
    : `Hay que corregir la declaración: dejó a su favor ${formatPesos(carriedInExcess)} más de lo que dan sus registros.`;
}

export function monthMessage(month: MonthToTell): Wording {
  const [carried, postponed] = [valueIn(month, f29.carriedOut), valueIn(month, f29.postponed)];
  const period = formatPeriod(month.period);
  return {
    subject: `impuestos de ${period}`,
    paragraphs: [
      `La declaración mensual de impuestos (F29) de ${month.name}, por ${period}, ${isFiled(month.step) ? 'ya fue presentada' : 'está lista'}.`,
      whatToCorrect(month),
      whatToPay(month),
      // A draft that has since fallen below what was declared does not explain it.
      !!month.toPay && month.toPay >= (month.declared ?? 0) && breakdown(month, month.toPay),
      postponed > 0 &&
        `Aparte, el IVA del mes, ${formatPesos(postponed)}, queda postergado hasta el ${formatDateLong(month.postponedUntil)}.`,
      carried > 0 &&
        !mustBeCorrected(month) &&
        `Este mes no paga IVA, y le quedan ${formatPesos(carried)} a favor para descontar en los meses siguientes.`,
    ],
  };
}
