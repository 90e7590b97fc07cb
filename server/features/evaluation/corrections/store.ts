import { asc, eq, sql } from 'drizzle-orm';
import type { EarlierStep } from '../../../../lib/contracts/correction-plan.ts';
import type { Db } from '../../../infra/database/database.ts';
import { plannedSteps } from '../../../infra/database/schema/drafts.ts';

const { riskSubjectId, period, kind, changes } = plannedSteps;

export const loadSteps = (db: Db, subjectId: string): Promise<EarlierStep[]> =>
  db.select({ period, kind, changes }).from(plannedSteps).where(eq(riskSubjectId, subjectId)).orderBy(asc(period));

/** `steps` are oldest first, so that two writers lock them in the same order. */
export async function rememberSteps(tx: Db, subjectId: string, steps: readonly EarlierStep[]): Promise<void> {
  if (steps.length === 0) return;
  await tx
    .insert(plannedSteps)
    .values(
      steps.map((step) => ({
        riskSubjectId: subjectId,
        period: step.period,
        kind: step.kind,
        changes: step.changes.map(({ code, declared, correct }) => ({ code, declared, correct })),
      })),
    )
    .onConflictDoUpdate({
      target: [riskSubjectId, period],
      set: { kind: sql`excluded.kind`, changes: sql`excluded.changes` },
      setWhere: sql`${changes} <> excluded.changes`,
    });
}
