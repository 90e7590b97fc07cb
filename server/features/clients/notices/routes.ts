import { and, eq } from 'drizzle-orm';
import { formatDate } from '../../../../lib/domain/calendar-date.ts';
import { NOTICE_LABELS } from '../../../../lib/domain/notices.ts';
import { now, today } from '../../../infra/clock.ts';
import { type Db, hasId } from '../../../infra/database/database.ts';
import { notices } from '../../../infra/database/schema/notices.ts';
import type { Routes } from '../../../infra/feature.ts';
import type { Actor } from '../../../infra/http/api.ts';
import { notFound, Refusal, refuseUnseen } from '../../../infra/refusal.ts';
import { answerDeadline } from '../../../tax/notices/answer-deadline.ts';
import { recordAudit } from '../../accounts/index.ts';
import { loadParameters } from '../parameters/store.ts';
import { nameWithRut, requireSubject, type SubjectRow } from '../subjects/subject.ts';
import { changeNotices, loadNotices, type NoticeRow, notifyOfNotices, recordCheck } from './store.ts';

const EARLIEST_DATE = '2000-01-01';

const badDate = (message: string) => new Refusal(400, 'bad-dates', message);

/** The analyst's deadline, else the law's. */
async function deadlineOf(
  tx: Db,
  { workspaceId }: SubjectRow,
  { kind, date }: Pick<NoticeRow, 'kind' | 'date'>,
  typed: string | null,
) {
  if (typed && typed < date) throw badDate('El plazo no puede ser anterior a la fecha de notificación.');
  const computed = answerDeadline(kind, date, await loadParameters(tx, workspaceId));
  return { dueOn: typed ?? computed, dueEdited: typed !== null && typed !== computed };
}

function checkDate(date: string): void {
  if (date > today()) throw badDate('La fecha de notificación no puede ser futura.');
  if (date < EARLIEST_DATE) throw badDate('Revisa el año de la fecha de notificación.');
}

async function requireNotice(tx: Db, subject: SubjectRow, id: string): Promise<NoticeRow> {
  const [row] = await tx
    .select()
    .from(notices)
    .where(and(eq(notices.riskSubjectId, subject.id), hasId(notices.id, id)));
  if (!row) throw notFound('Esa notificación ya no está. Puede que alguien la haya eliminado.');
  return row;
}

const fromTheSii = (verb: string) =>
  new Refusal(409, 'from-sii', `Lo que informa el SII no se puede ${verb}. Puedes marcarlo como atendido.`);

export const noticeRoutes: Routes = (services) => {
  const { db } = services;

  async function change(user: Actor, id: string, write: (tx: Db, subject: SubjectRow) => Promise<string[]>) {
    const subject = await requireSubject(db, user.workspaceId, id);
    return changeNotices(services, subject, (tx) => write(tx, subject));
  }

  return {
    listNotices: async ({ user, params }) =>
      loadNotices(db, (await requireSubject(db, user.workspaceId, params.id)).id),

    recordNotice: ({ user, params, body: { dueOn, ...notice } }) =>
      change(user, params.id, async (tx, subject) => {
        checkDate(notice.date);
        const { riskSubjectId, kind, date, title } = notices;
        const same = and(
          eq(riskSubjectId, subject.id),
          eq(kind, notice.kind),
          eq(date, notice.date),
          eq(title, notice.title),
        );
        const deadline = await deadlineOf(tx, subject, notice, dueOn ?? null);
        // A double click, or a colleague who read the same letter.
        if ((await tx.select().from(notices).where(same)).some((row) => row.dueOn === deadline.dueOn)) return [];
        const owner = { workspaceId: subject.workspaceId, riskSubjectId: subject.id, recordedBy: user.name };
        const added = await tx
          .insert(notices)
          .values({ ...owner, ...notice, ...deadline })
          .returning();
        return notifyOfNotices(tx, subject, added, user.userId);
      }),

    editNotice: ({ user, params, body: { seen, closed: asked, ...edits } }) =>
      change(user, params.id, async (tx, subject) => {
        const row = await requireNotice(tx, subject, params.noticeId);
        const current = { ...row, dueOn: row.dueEdited ? row.dueOn : null };
        refuseUnseen(current, edits, seen, () => 'Alguien acaba de editar esta notificación');
        const { kind, date, title, dueOn } = { ...current, ...edits };
        if (row.siiKey && (date !== row.date || title !== row.title)) throw fromTheSii('cambiar');
        if (date !== row.date) checkDate(date);
        const closed = asked ?? row.closedAt !== null;
        const closing = closed
          ? !row.closedAt && { closedAt: now(), closedBy: user.name }
          : { closedAt: null, closedBy: null };
        await tx
          .update(notices)
          .set({ kind, date, title, ...(await deadlineOf(tx, subject, { kind, date }, dueOn)), ...closing })
          .where(eq(notices.id, row.id));
        return [];
      }),

    deleteNotice: ({ user, params }) =>
      change(user, params.id, async (tx, subject) => {
        const row = await requireNotice(tx, subject, params.noticeId);
        if (row.siiKey) throw fromTheSii('eliminar');
        await tx.delete(notices).where(eq(notices.id, row.id));
        const detail = `${NOTICE_LABELS[row.kind]} del ${formatDate(row.date)}, de ${nameWithRut(subject)}`;
        await recordAudit(tx, user, 'deletion', detail);
        return [];
      }),

    confirmNoticesChecked: ({ user, params }) =>
      change(user, params.id, async (tx, subject) => {
        await recordCheck(tx, subject.id, user.name, true);
        return [];
      }),
  };
};
