import { and, asc, eq } from 'drizzle-orm';
import type { PaidMark, PaidMarks } from '../../../lib/contracts/closing.ts';
import { periodOf } from '../../../lib/domain/calendar-date.ts';
import { formatPeriod, type Period } from '../../../lib/domain/period.ts';
import { now, today } from '../../infra/clock.ts';
import type { Db } from '../../infra/database/database.ts';
import { paidPostponements } from '../../infra/database/schema/payments.ts';
import type { Routes } from '../../infra/feature.ts';
import type { SignedInUser } from '../../infra/http/api.ts';
import { Refusal } from '../../infra/refusal.ts';
import { recordAudit } from '../accounts/index.ts';
import { inputsChanged } from './standings/inputs-changed.ts';
import { lockSubject, nameWithRut, requireSubject, type SubjectRow } from './subjects/subject.ts';

export async function loadPaidMarks(db: Db, subjectId: string): Promise<PaidMark[]> {
  const rows = await db
    .select()
    .from(paidPostponements)
    .where(eq(paidPostponements.riskSubjectId, subjectId))
    .orderBy(asc(paidPostponements.period));
  return rows.map(({ period, markedBy, markedAt }) => ({ period, by: markedBy, at: markedAt.toISOString() }));
}

/** Saying it twice changes nothing, and keeps who said it first. */
function setPaid(db: Db, user: SignedInUser, subject: SubjectRow, period: Period, paid: boolean): Promise<PaidMarks> {
  if (period >= periodOf(today()))
    throw new Refusal(400, 'bad-period', 'Ese mes no ha terminado, así que aún no tiene IVA postergado.');
  return db.transaction(async (tx) => {
    await lockSubject(tx, subject.id);
    const changed = paid
      ? await tx
          .insert(paidPostponements)
          .values({ riskSubjectId: subject.id, period, markedBy: user.name, markedAt: now() })
          .onConflictDoNothing()
          .returning()
      : await tx
          .delete(paidPostponements)
          .where(and(eq(paidPostponements.riskSubjectId, subject.id), eq(paidPostponements.period, period)))
          .returning();
    if (changed.length > 0) {
      await inputsChanged(tx, subject.id, 'payments');
      const detail = `${formatPeriod(period)}, de ${nameWithRut(subject)}`;
      await recordAudit(tx, user, paid ? 'payment-marked' : 'payment-unmarked', detail);
    }
    return { marks: await loadPaidMarks(tx, subject.id) };
  });
}

export const paymentRoutes: Routes = ({ db }) => ({
  async listPaidMarks({ user, params }) {
    const subject = await requireSubject(db, user.workspaceId, params.id);
    return { marks: await loadPaidMarks(db, subject.id) };
  },

  markPaid: async ({ user, params }) =>
    setPaid(db, user, await requireSubject(db, user.workspaceId, params.id), params.period, true),

  unmarkPaid: async ({ user, params }) =>
    setPaid(db, user, await requireSubject(db, user.workspaceId, params.id), params.period, false),
});
