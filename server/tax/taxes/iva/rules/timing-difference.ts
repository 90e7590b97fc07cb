import type { Charges } from '../../../../../lib/contracts/assessment.ts';
import type { CalendarDate } from '../../../../../lib/domain/calendar-date.ts';
import { addMonths, formatPeriod } from '../../../../../lib/domain/period.ts';
import { formatPesos } from '../../../../../lib/domain/pesos.ts';
import { joined } from '../../../engine/evidence.ts';
import type { Flag } from '../../../engine/finding.ts';
import { valueIn } from '../../../engine/form.ts';
import { resultOf } from '../../../engine/rule.ts';
import { chargesOf, withSurcharges } from '../../../engine/surcharges.ts';
import { codeEvidence, debitLines, declaredDebit } from '../../../facts/filings.ts';
import type { Month } from '../../../facts/month.ts';
import { LEAST_TOLERANCE } from '../../../facts/registered.ts';
import { lacksOf, monthly, type RecordsRule } from '../../../facts/scopes.ts';
import { creditNoteDifference, debitDifference, laterMatches, type TimingMove } from '../../../facts/timing.ts';
import { f29 } from '../../../forms/f29/lines.ts';
import { above } from '../../../rounding.ts';

/** The day of the first return to declare a month's whole débito. A later correction of something else delays nothing. */
function debitDeclaredOn({ returns, declared, deadline }: Month): CalendarDate {
  const whole = declared ? declaredDebit(declared, true) - LEAST_TOLERANCE : 0;
  return returns.find((filed) => !filed.doubt && declaredDebit(filed, true) >= whole)?.filedOn ?? deadline;
}

/** Débito declared late was paid late, but for what the month's own remanente would have absorbed (SII FAQ 0620, 0707). */
function lateCharges({ kind, from, to, amount }: TimingMove): { paidLate: number; penalty: Charges } | null {
  if (kind !== 'debit' || !from.declared || valueIn(from.declared, f29.postponed) > 0) return null;
  const paidLate = above(amount - valueIn(from.declared, f29.carriedOut), LEAST_TOLERANCE);
  const due = { dueOn: from.deadline, parameters: from.parameters };
  const { indexation, interest, fines } = withSurcharges(paidLate, due, debitDeclaredOn(to));
  const penalty = chargesOf(0, indexation, interest, fines);
  return penalty.total > 0 ? { paidLate, penalty } : null;
}

function findingOf(move: TimingMove): Flag {
  const { kind, from, to, amount } = move;
  const late = lateCharges(move);
  const codes = kind === 'debit' ? debitLines(true) : f29.creditNotesReceived;
  const what = kind === 'debit' ? 'de débito del registro de ventas' : 'de IVA de notas de crédito recibidas';
  return {
    period: from.period,
    subject: `${kind}:${to.period}`,
    area: kind === 'debit' ? 'debito-fiscal' : 'notas-de-credito',
    amount: late?.penalty.total ?? amount,
    class: late ? 'contingent' : 'signal',
    debts: late ? [{ tax: 'iva', pesos: 0, penalty: late.penalty }] : [],
    message:
      `Al F29 de ${formatPeriod(from.period)} le faltan ${formatPesos(amount)} ${what}, que aparecen de más en el ` +
      `de ${formatPeriod(to.period)}. ` +
      (late
        ? `El impuesto no se adeuda, pero ${formatPesos(late.paidLate)} se pagaron con atraso: sus recargos son ${formatPesos(late.penalty.total)}.`
        : 'Se declararon con atraso, así que no se cuentan como deuda.'),
    facts: [amount],
    evidence: joined(...[from, to].flatMap(({ declared }) => (declared ? codeEvidence(declared, codes) : []))),
  };
}

const laterFinding = ({ from, to, amount }: TimingMove): Flag => ({
  period: from.period,
  subject: `later:${to.period}`,
  class: 'signal',
  amount,
  message:
    `Los ${formatPesos(amount)} de débito que faltan en el F29 de ${formatPeriod(from.period)} sobran en el de ` +
    `${formatPeriod(to.period)}. Siguen adeudándose en su mes: hay que rectificar ambos y pedir la devolución del segundo.`,
  facts: [amount],
  evidence: joined(...[from, to].flatMap(({ declared }) => (declared ? codeEvidence(declared, debitLines(true)) : []))),
});

export const timingDifference: RecordsRule = {
  id: 'timing-difference',
  title: 'Declarado en un mes posterior',
  class: 'contingent',
  area: 'debito-fiscal',
  description:
    'Un débito se declaró al mes siguiente, o una nota de crédito recibida se descontó hasta dos meses después. ' +
    'Es contingente, por sus recargos, si ese débito atrasó un pago; si no, es una señal. También lo es un débito que falta y aparece, igual, varios meses después.',
  forClient: 'Un documento se declaró en un mes posterior al que correspondía.',
  basis: 'DL 825 arts. 20 y 24; Código Tributario art. 53',
  innocentCauses: ['El documento se contabilizó después del cierre.'],
  nextStep: 'Revisa el corte mensual de la contabilidad y, si el monto es relevante, rectifica ambos meses.',
  gravity: 0.03,
  check: monthly(['declared'], (month, facts) => {
    const own = ({ from }: TimingMove) => from === month;
    const later = debitDifference(month) > 0 ? laterMatches(facts) : [];
    const findings = [...facts.moves.filter(own).map(findingOf), ...later.filter(own).map(laterFinding)];
    const next = addMonths(month.period, 1);
    return resultOf(findings, [
      ...lacksOf(month.period, ['sales', 'purchases'], facts),
      ...(debitDifference(month) > 0 ? lacksOf(next, ['sales', 'declared'], facts) : []),
      ...(creditNoteDifference(month) > 0 ? lacksOf(next, ['purchases', 'declared'], facts) : []),
    ]);
  }),
};
