import { type CalendarDate, formatDateLong } from '../../../lib/domain/calendar-date.ts';
import { formatPeriod, type Period } from '../../../lib/domain/period.ts';
import { formatPesos } from '../../../lib/domain/pesos.ts';
import type { Codes } from '../../tax/forms/f29/line.ts';
import { f29, sums, valueIn } from '../../tax/forms/f29/lines.ts';
import type { Wording } from './letter.ts';

export interface MonthToTell {
  taxpayer: string;
  period: Period;
  today: CalendarDate;
  dueOn: CalendarDate;
  /** Of the filed return, else of the draft. */
  codes: Codes;
  toPay: number;
  filed: boolean;
  /** Somebody ticked it, or the records show it. */
  paid: boolean;
  postponedUntil: CalendarDate;
}

/** The parts add up to the total: whatever has no name of its own is the last. */
function breakdown(form: MonthToTell): string {
  const [debits, credits] = [f29.totalDebits, f29.totalCredits].map((line) => formatPesos(valueIn(form, line)));
  const parts: [name: string, amount: number, why?: string][] = [
    ['IVA', valueIn(form, f29.vatDue), ` (${debits} de sus ventas, menos ${credits} a su favor)`],
    ['Anticipo del impuesto a la renta (PPM)', valueIn(form, sums.anyPpm)],
    ['Impuesto retenido en boletas de honorarios', valueIn(form, sums.feesWithheld)],
    ['Impuesto retenido de los sueldos', valueIn(form, sums.wagesWithheld)],
  ];
  const rest = parts.reduce((left, [, amount]) => left - amount, form.toPay);
  parts.push([rest > 0 ? 'Otros impuestos y retenciones' : 'Créditos que se descuentan', rest]);
  const lines = parts.flatMap(([name, amount, why = '']) => (amount ? `- ${name}: ${formatPesos(amount)}${why}` : []));
  return ['El monto se compone de:', ...lines].join('\n');
}

function whatToPay({ toPay, dueOn, today, filed, paid }: MonthToTell): string {
  const [amount, day] = [formatPesos(toPay), formatDateLong(dueOn)];
  const late = today > dueOn;
  if (toPay === 0) {
    const deadline = `Igual hay que presentarla: el plazo ${late ? 'venció' : 'vence'} el ${day}.`;
    return `No tiene impuesto que pagar con ella.${filed ? '' : ` ${deadline}`}`;
  }
  if (paid) return `Se pagaron ${amount}.`;
  const owed = `${filed ? 'Si aún no la ha pagado, debe' : 'Debe'} pagar ${amount}`;
  return late
    ? `${owed}. El plazo venció el ${day}, por lo que el SII sumará recargos: le recomendamos pagar cuanto antes.`
    : `${owed} a más tardar el ${day}. Después de esa fecha, el SII cobra recargos.`;
}

export function monthMessage(month: MonthToTell): Wording {
  const [carried, postponed] = [valueIn(month, f29.carriedOut), valueIn(month, f29.postponed)];
  const period = formatPeriod(month.period);
  return {
    subject: `impuestos de ${period}`,
    paragraphs: [
      `La declaración mensual de impuestos (F29) de ${month.taxpayer}, por ${period}, ${month.filed ? 'ya fue presentada' : 'está lista'}.`,
      whatToPay(month),
      month.toPay > 0 && breakdown(month),
      postponed > 0 &&
        `Aparte, el IVA del mes, ${formatPesos(postponed)}, queda postergado hasta el ${formatDateLong(month.postponedUntil)}.`,
      carried > 0 &&
        `Este mes no paga IVA, y le quedan ${formatPesos(carried)} a favor para descontar en los meses siguientes.`,
    ],
  };
}
