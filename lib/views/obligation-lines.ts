import type { Assessment } from '../contracts/assessment.ts';
import type { NoticeList } from '../contracts/notices.ts';
import type { ObligationStatus } from '../contracts/obligations.ts';
import type { Filing } from '../contracts/standing.ts';
import { type CalendarDate, daysBetween, formatDate } from '../domain/calendar-date.ts';
import { describeNotice } from '../domain/notices.ts';
import { OBLIGATION_LABELS, OBLIGATION_STATE_LABELS } from '../domain/obligations.ts';
import { formatPeriodShort } from '../domain/period.ts';
import { formatCount } from '../domain/pesos.ts';
import { santiagoDate } from '../domain/santiago-time.ts';
import { sentences, type Table, type Tone, table } from './model.ts';
import { describeFiling } from './standing-words.ts';

/** A citación gives one month, so an older look at the lists may have missed a whole term. */
const LOOK_LASTS_DAYS = 30;

const LOOK_AT_NOTICES = 'Sincroniza con el SII, o revísalas en Mi SII y anótalo en Sereno.';

function ofNotices(list: NoticeList | null, asOf: CalendarDate): ObligationStatus {
  const line = { obligation: 'notices', through: null } as const;
  const unchecked = (summary: string, date: CalendarDate) =>
    ({ ...line, state: 'not-checked', summary, date, toCheck: LOOK_AT_NOTICES }) as const;
  if (!list) return unchecked('No se vieron sus notificaciones.', asOf);
  const { notices, checked, today } = list;
  const [first, ...others] = notices.filter(({ pending }) => pending);
  const checkedOn = checked && santiagoDate(checked.at);
  const fresh = checked?.complete && checkedOn && daysBetween(checkedOn, today) <= LOOK_LASTS_DAYS;
  if (first) {
    const more = others.length > 0 ? ` Hay ${formatCount(others.length, 'pendiente')} más.` : '';
    const summary = `${describeNotice(first, today)}.${more}`;
    return { ...line, state: 'flagged', summary, date: today, toCheck: fresh ? null : LOOK_AT_NOTICES };
  }
  if (!checkedOn) return unchecked('No se vieron sus notificaciones.', today);
  if (!checked.complete) return unchecked('No se pudieron leer todas sus notificaciones.', checkedOn);
  if (!fresh) return unchecked('Hace más de un mes que no se revisan.', checkedOn);
  const summary = checked.by ? `Ninguna pendiente, según ${checked.by}.` : 'Ninguna pendiente en las listas del SII.';
  return { ...line, state: 'clear', summary, date: checkedOn, toCheck: null };
}

/** One line for each obligation. Notices change between assessments, so they come as they stand; null if not in hand. */
export function obligationLines(assessment: Assessment, notices: NoticeList | null): ObligationStatus[] {
  return assessment.obligations.map((assessed) => {
    if (assessed.obligation !== 'notices') return assessed;
    const line = ofNotices(notices, assessment.asOf);
    if (assessed.state !== 'flagged') return line;
    return { ...line, state: 'flagged', summary: `${assessed.summary} ${line.summary}` };
  });
}

/** A return may have fallen due since the assessment, and then its line can no longer stand as clear. */
export function withTodaysFiling(line: ObligationStatus, filing: Filing, today: CalendarDate): ObligationStatus {
  if (line.obligation !== 'returns' || line.state === 'flagged' || filing.upToDate) return line;
  const overdue = filing.state === 'overdue';
  if (line.state === 'not-checked' && !overdue) return line;
  return {
    ...line,
    state: overdue ? 'flagged' : 'not-checked',
    summary: `${describeFiling(filing, today)}.`,
    through: null,
    date: today,
    toCheck: 'Si ya lo presentó, cárgalo o sincroniza.',
  };
}

export const formatObligationDate = ({ through, date }: ObligationStatus): string =>
  through ? `Hasta ${formatPeriodShort(through)}` : `Al ${formatDate(date)}`;

const STATE_TONES: Record<ObligationStatus['state'], Tone> = { clear: 'good', flagged: 'bad', 'not-checked': 'muted' };

export const obligationsTable = (lines: ObligationStatus[]): Table =>
  table('Obligaciones', lines, [
    { title: 'Obligación', width: 14, cell: ({ obligation }) => OBLIGATION_LABELS[obligation] },
    {
      title: 'Estado',
      width: 15,
      cell: ({ state }) => ({ text: OBLIGATION_STATE_LABELS[state], tone: STATE_TONES[state] }),
    },
    { title: 'Qué se vio, y qué falta', width: 62, cell: ({ summary, toCheck }) => sentences(summary, toCheck) },
    { title: 'Fecha', width: 14, cell: formatObligationDate },
  ]);
