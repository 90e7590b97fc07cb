import { formatDateLong } from '../../../lib/domain/calendar-date.ts';
import { NOTICE_LABELS } from '../../../lib/domain/notices.ts';
import { formatPeriod } from '../../../lib/domain/period.ts';
import { formatPesos } from '../../../lib/domain/pesos.ts';
import type { AssessmentReport } from '../assessment-report.ts';
import { hasUnquantifiedDebt, openFindings } from '../narrative/figures.ts';

/** What the taxpayer has to do, in order. */
export function clientPlan({ assessment, notices }: AssessmentReport): string[] {
  const { payments = [], coverage } = assessment;
  const answers = (notices?.notices ?? []).flatMap(({ pending, kind, date, dueOn }) =>
    pending
      ? `Atender lo que el SII le comunicó el ${formatDateLong(date)} (${NOTICE_LABELS[kind].toLowerCase()}).${dueOn ? ` Plazo: ${formatDateLong(dueOn)}.` : ''}`
      : [],
  );
  const postponed = payments.flatMap(({ period, amount, dueOn, state, giro }) => {
    // An overdue giro is already among the debts.
    if (giro?.overdue) return [];
    const iva = `${formatPesos(amount)} del IVA postergado de ${formatPeriod(period)}`;
    if (state === 'not-due') return `Pagar ${iva}, a más tardar el ${formatDateLong(dueOn)}.`;
    return state === 'unconfirmed' ? `Confirmarnos que pagó ${iva}, cuyo plazo era el ${formatDateLong(dueOn)}.` : [];
  });
  return [
    ...answers,
    openFindings(assessment, 'determined').length > 0 && 'Regularizar con nosotros lo indicado arriba.',
    ...postponed,
    openFindings(assessment, 'contingent').length > 0 &&
      'Reunir los respaldos de lo que hay que aclarar, y revisarlos con nosotros.',
    (hasUnquantifiedDebt(assessment) || coverage.some(({ reconciled }) => !reconciled)) &&
      'Completar con nosotros los antecedentes de los meses que no se pudieron revisar.',
  ].filter((step) => step !== false);
}
