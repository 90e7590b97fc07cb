import type { Assessment } from '../../../lib/contracts/assessment.ts';
import type { PlannedReturn } from '../../../lib/contracts/corrections.ts';
import { formatDateLong } from '../../../lib/domain/calendar-date.ts';
import { NOTICE_LABELS } from '../../../lib/domain/notices.ts';
import { formatPeriod } from '../../../lib/domain/period.ts';
import { formatPesos } from '../../../lib/domain/pesos.ts';
import type { AssessmentReport } from '../../../lib/views/assessment-report.ts';
import { briefPeriods, hasUnquantifiedDebt, openFindings } from '../../../lib/views/figures.ts';
import { groupFindings } from '../../../lib/views/findings.ts';
import { inPlainWords } from '../../tax/engine/index.ts';

function returnStep({ period, kind, charges, addedTax, complete, notOnline }: PlannedReturn): string {
  const filing = `${kind === 'original' ? 'Presentar' : 'Corregir'} la declaración de ${formatPeriod(period)}`;
  const paying = charges.total > 0 ? `, y pagar ${formatPesos(charges.total)}.` : '.';
  return [
    filing + paying,
    charges.total + addedTax === 0 && complete && 'No tiene costo.',
    addedTax > 0 && `A eso se suman ${formatPesos(addedTax)} de otros impuestos de ese mes, más sus recargos.`,
    !complete && 'Faltan antecedentes, así que el monto puede cambiar.',
    notOnline && 'Requiere una solicitud al SII.',
  ]
    .filter(Boolean)
    .join(' ');
}

function regularizing(assessment: Assessment): string[] {
  const { corrections, findings } = assessment;
  const others = findings.filter(({ id }) => corrections.otherSteps.some(({ findingId }) => findingId === id));
  return [
    ...corrections.returns.map(returnStep),
    ...groupFindings(others).map(
      (group) =>
        `Regularizar con nosotros (${briefPeriods(group.map(({ period }) => period))}): ${inPlainWords(group[0])}`,
    ),
  ];
}

/** What the taxpayer has to do, in order. */
export function clientPlan({ assessment, notices }: AssessmentReport): string[] {
  const { payments, coverage } = assessment;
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
    ...regularizing(assessment),
    ...postponed,
    openFindings(assessment, 'contingent').length > 0 &&
      'Reunir los respaldos de lo que hay que aclarar, y revisarlos con nosotros.',
    (hasUnquantifiedDebt(assessment) || coverage.some(({ reconciled }) => !reconciled)) &&
      'Completar con nosotros los antecedentes de los meses que no se pudieron revisar.',
  ].filter((step) => step !== false);
}
