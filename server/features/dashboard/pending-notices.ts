import { and, eq, gte, type SQL, sql } from 'drizzle-orm';
import type { Deadline } from '../../../lib/contracts/dashboard.ts';
import type { Notice } from '../../../lib/contracts/notices.ts';
import { addDays, type CalendarDate, daysBetween, formatDate, periodOf } from '../../../lib/domain/calendar-date.ts';
import { describeNotice, NOTICE_LABELS, URGENT_NOTICE_DAYS } from '../../../lib/domain/notices.ts';
import { noticeIsPending, notices, soonestNoticeFirst } from '../../infra/database/schema/notices.ts';
import { riskSubjects } from '../../infra/database/schema/portfolio.ts';
import { standings } from '../../infra/database/schema/standings.ts';
import { displayName, ownStanding, viewCondition } from '../clients/index.ts';
import type { PortfolioView } from './portfolio-view.ts';

const MOST_DEADLINES = 100;

const { riskSubjectId, kind, date, dueOn } = notices;

const firstPending: SQL = sql`(select jsonb_build_object('kind', ${kind}, 'date', ${date}, 'dueOn', ${dueOn}, 'count', count(*) over ())
  from ${notices} where ${riskSubjectId} = ${standings.riskSubjectId} and ${noticeIsPending} order by ${soonestNoticeFirst} limit 1)`;

export const noticeReason = (today: CalendarDate) => ({
  kind: 'notice',
  when: viewCondition('with-notices'),
  urgentWhen: sql`${standings.riskSubjectId} in (select ${riskSubjectId} from ${notices}
    where ${noticeIsPending} and ${soonestNoticeFirst} <= ${addDays(today, URGENT_NOTICE_DAYS)})`,
  blocks: true,
  detail: firstPending,
  text(_: unknown, detail: unknown) {
    const { count, ...notice } = detail as Pick<Notice, 'kind' | 'date' | 'dueOn'> & { count: number };
    return describeNotice(notice, today) + (count > 1 ? `, y ${count - 1} más` : '');
  },
});

export async function noticeDeadlines({ db, today, within }: PortfolioView): Promise<Deadline[]> {
  const rows = await db
    .select({ kind, date, dueOn: sql<CalendarDate>`${dueOn}::text`, name: riskSubjects.name, rut: riskSubjects.rut })
    .from(notices)
    .innerJoin(standings, eq(standings.riskSubjectId, riskSubjectId))
    .innerJoin(riskSubjects, ownStanding)
    .where(within(standings, and(noticeIsPending, gte(dueOn, today))))
    .orderBy(dueOn)
    .limit(MOST_DEADLINES);
  return rows.map((row) => ({
    title: `${NOTICE_LABELS[row.kind]} de ${displayName(row)}`,
    period: periodOf(row.date),
    date: row.dueOn,
    daysLeft: daysBetween(today, row.dueOn),
    description: `Plazo para responder. Se notificó el ${formatDate(row.date)}.`,
  }));
}
