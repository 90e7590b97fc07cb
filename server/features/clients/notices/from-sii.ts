import { daysBetween } from '../../../../lib/domain/calendar-date.ts';
import type { SiiNotice } from '../../../../lib/domain/notices.ts';
import { now, today } from '../../../infra/clock.ts';
import { notices } from '../../../infra/database/schema/notices.ts';
import type { Services } from '../../../infra/services.ts';
import { answerDeadline } from '../../../tax/notices/answer-deadline.ts';
import { namedAct } from '../../../tax/notices/named-act.ts';
import { loadParameters } from '../parameters/store.ts';
import type { SubjectRow } from '../subjects/subject.ts';
import { changeNotices, notifyOfNotices, recordCheck } from './store.ts';

/** The lists go back years, and do not say what was answered. Every term of one this old ended long ago. */
const HISTORY_DAYS = 180;
/** An older letter is listed without a notification. */
const NEWS_DAYS = 30;
const ROWS_AT_ONCE = 1000;

/** Null is a list that could not be read whole. */
export type SiiNoticeLists = Record<'formal' | 'letters', readonly SiiNotice[] | null>;

/** Adds what is new in the SII's lists. What an analyst did to a notice stays, and so does one that left its list. */
export async function keepSiiNotices(services: Services, subject: SubjectRow, lists: SiiNoticeLists): Promise<void> {
  const parameters = await loadParameters(services.db, subject.workspaceId);
  const age = ({ date }: { date: string }) => daysBetween(date, today());
  const rowOf = (list: 'formal' | 'letter') => (item: SiiNotice) => {
    // A letter notifies no act, whatever it mentions (Código Tributario art. 11).
    const kind = (list === 'formal' && namedAct(`${item.title} ${item.type ?? ''}`)) || list;
    return {
      workspaceId: subject.workspaceId,
      riskSubjectId: subject.id,
      siiKey: `${list} ${item.id}`,
      kind,
      title: item.title,
      detail: [item.type, item.period && `Período ${item.period}`].filter(Boolean).join(' · ') || null,
      date: item.date,
      dueOn: answerDeadline(kind, item.date, parameters),
      closedAt: kind !== 'letter' && age(item) > HISTORY_DAYS ? now() : null,
    };
  };
  const rows = [...(lists.formal ?? []).map(rowOf('formal')), ...(lists.letters ?? []).map(rowOf('letter'))];
  await changeNotices(services, subject, async (tx) => {
    const added = [];
    for (let from = 0; from < rows.length; from += ROWS_AT_ONCE) {
      const some = rows.slice(from, from + ROWS_AT_ONCE);
      added.push(...(await tx.insert(notices).values(some).onConflictDoNothing().returning()));
    }
    await recordCheck(tx, subject.id, null, lists.formal !== null && lists.letters !== null);
    const news = added.filter((row) => (row.kind === 'letter' ? age(row) <= NEWS_DAYS : !row.closedAt));
    return notifyOfNotices(tx, subject, news);
  });
}
