import { gte, isNotNull, isNull, lte, type SQL, sql } from 'drizzle-orm';
import type { Payment } from '../../../lib/contracts/assessment.ts';
import { addDays, type CalendarDate, formatDate } from '../../../lib/domain/calendar-date.ts';
import { describeDueDate } from '../../../lib/domain/notices.ts';
import { describeOutdated } from '../../../lib/domain/outdated.ts';
import { addMonths, formatPeriod, type Period } from '../../../lib/domain/period.ts';
import { formatCount, formatPesos } from '../../../lib/domain/pesos.ts';
import { describeFiling, describeMonthsSince } from '../../../lib/views/standing-words.ts';
import { standings } from '../../infra/database/schema/standings.ts';
import {
  type Client,
  coveredOf,
  endedPeriod,
  filingOf,
  outdatedReasons,
  unseenReturns,
  viewCondition,
} from '../clients/index.ts';
import { overdueFollowUps } from '../evaluation/index.ts';
import { noticeReason } from './pending-notices.ts';
import { postponedBetween } from './postponed.ts';

/** One reason for a client to be on the work list. Its SQL sees `risk_subjects` and `standings`. */
export interface WorkReason {
  kind: string;
  /** Who it lists. Without it, it is only told of those listed for another reason. */
  when?: SQL;
  /** Those of them who go before everybody else. */
  urgentWhen?: SQL;
  /** Nothing new is learnt of the client until somebody acts, so it goes first among those who owe the same. */
  blocks?: boolean;
  /** A value from another table that `text` needs. */
  detail?: SQL;
  /** Asked only where `when` holds. */
  text(client: Client, detail: unknown): string | false | null;
}

const URGENT_DAYS = 5;

/** Most pressing first. */
export function workReasons(today: CalendarDate): WorkReason[] {
  const { awaitedDueOn, lastOverduePeriod, assessedPipelineId, level } = standings;
  const returnIsNear = lte(awaitedDueOn, addDays(today, URGENT_DAYS));
  const postponedIsNear = postponedBetween(today, addDays(today, URGENT_DAYS));
  const unseen = unseenReturns(today);
  const followUps = overdueFollowUps(today);
  return [
    noticeReason(today),
    {
      kind: 'f29-overdue',
      when: viewCondition('returns-overdue'),
      urgentWhen: gte(lastOverduePeriod, addMonths(endedPeriod(today), -1)),
      text: ({ subject, standing }) => describeFiling(filingOf(standing, subject, today), today),
    },
    {
      kind: 'f29-pending',
      when: returnIsNear,
      urgentWhen: returnIsNear,
      text: ({ subject, standing }) =>
        describeFiling(filingOf({ ...standing, lastOverduePeriod: null }, subject, today), today),
    },
    {
      kind: 'f29-unseen',
      when: isNotNull(unseen),
      urgentWhen: sql`(${unseen})[1] >= ${addMonths(endedPeriod(today), -1)}`,
      detail: unseen,
      text(_, detail) {
        const [latest, ...earlier] = detail as [Period, ...Period[]];
        const others = earlier.length > 0 ? ` y de ${formatCount(earlier.length, 'mes', 'meses')} más` : '';
        return `Sus registros dan IVA por pagar, el plazo venció y falta ver el F29 de ${formatPeriod(latest)}${others}`;
      },
    },
    {
      kind: 'postponed-vat',
      when: isNotNull(postponedIsNear),
      urgentWhen: isNotNull(postponedIsNear),
      detail: postponedIsNear,
      text(_, detail) {
        const { amount, dueOn } = detail as Payment;
        return `IVA postergado por ${formatPesos(amount)}: ${describeDueDate(dueOn, today)}`;
      },
    },
    {
      kind: 'follow-up-overdue',
      when: followUps.exist,
      urgentWhen: followUps.exist,
      detail: followUps.oldestFirst,
      text(_, detail) {
        const [[title, dueOn], ...others] = detail as [[string, CalendarDate], ...unknown[]];
        return `Seguimiento vencido el ${formatDate(dueOn)}: ${title}${others.length > 0 ? `, y ${others.length} más` : ''}`;
      },
    },
    {
      kind: 'exposure',
      when: viewCondition('with-exposure'),
      text: ({ standing }) => `${formatPesos(standing.exposure ?? 0)} de exposición determinada`,
    },
    {
      kind: 'rejected-credentials',
      when: viewCondition('rejected-credentials'),
      blocks: true,
      text: ({ subject }) =>
        subject.credentialState === 'rejected'
          ? 'El SII rechazó su clave tributaria'
          : 'Hay que ingresar de nuevo su clave tributaria',
    },
    {
      kind: 'source-failed',
      when: sql`(${viewCondition('source-failed')} and not ${viewCondition('rejected-credentials')})`,
      blocks: true,
      text: () => 'Su lectura del SII quedó incompleta',
    },
    { kind: 'failed', when: viewCondition('failed'), blocks: true, text: () => 'Su última evaluación falló' },
    {
      kind: 'new-findings',
      when: viewCondition('new-findings'),
      text: ({ standing }) => formatCount(standing.newFindingCount, 'hallazgo nuevo', 'hallazgos nuevos'),
    },
    {
      kind: 'contingent',
      when: viewCondition('with-contingent'),
      text: ({ standing }) => `${formatPesos(standing.contingentExposure ?? 0)} de exposición contingente`,
    },
    {
      kind: 'findings',
      when: viewCondition('with-findings'),
      text: ({ standing: { findingCount, newFindingCount, exposure, contingentExposure } }) =>
        findingCount > newFindingCount &&
        !exposure &&
        !contingentExposure &&
        formatCount(findingCount, 'hallazgo por revisar', 'hallazgos por revisar'),
    },
    { kind: 'not-assessed', when: isNull(assessedPipelineId), text: () => 'Aún no tiene una evaluación' },
    {
      kind: 'no-data',
      when: sql`(${isNotNull(assessedPipelineId)} and ${level} = 'unknown')`,
      text: () => 'Faltan datos para determinar su riesgo',
    },
    {
      kind: 'outdated',
      text({ standing }) {
        const reasons = outdatedReasons(standing, today);
        return reasons.length > 0 && `Evaluación desactualizada: ${describeOutdated(reasons)}`;
      },
    },
    {
      kind: 'records-behind',
      text(client) {
        const covered = coveredOf(client, today);
        // The month that has just ended is the F29's business, above.
        return (
          covered &&
          covered.monthsSince > 1 &&
          `Datos hasta ${formatPeriod(covered.period)}: ${describeMonthsSince(covered)}`
        );
      },
    },
  ];
}
