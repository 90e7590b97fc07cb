import { createHash } from 'node:crypto';
import { and, eq, inArray, sql } from 'drizzle-orm';
import type { DraftSummary, TypedValue } from '../../../../lib/contracts/draft.ts';
import type { Period } from '../../../../lib/domain/period.ts';
import type { Db } from '../../../infra/database/database.ts';
import { drafts } from '../../../infra/database/schema/drafts.ts';
import { standings } from '../../../infra/database/schema/standings.ts';
import { RULES_VERSION } from '../../../tax/engine/index.ts';
import { whileSubjectExists } from '../../clients/index.ts';

type DraftRow = typeof drafts.$inferSelect;

export interface LastDraft extends DraftSummary {
  computedAt: Date;
  /** Its records, profile, parameters or typed values have changed since. */
  outdated: boolean;
}

/** Stands for all that a draft is made from. `revision` is the standing's, read before the records. */
export const inputsMark = (revision: number, typed: DraftRow['typed']): string =>
  createHash('sha256')
    .update(JSON.stringify([RULES_VERSION, revision, typed]))
    .digest('base64url');

export async function loadDraftRow(db: Db, subjectId: string, period: Period): Promise<DraftRow | undefined> {
  const [row] = await db
    .select()
    .from(drafts)
    .where(and(eq(drafts.riskSubjectId, subjectId), eq(drafts.period, period)));
  return row;
}

/** By subject id. It runs no engine, and has nothing for a month never drafted. */
export async function lastDrafts(
  db: Db,
  subjects: readonly { id: string }[],
  period: Period,
): Promise<Map<string, LastDraft>> {
  const { riskSubjectId, typed, summary, inputs, computedAt } = drafts;
  const rows = await db
    .select({ id: riskSubjectId, typed, summary, inputs, computedAt, revision: standings.inputsRevision })
    .from(drafts)
    .innerJoin(standings, eq(standings.riskSubjectId, riskSubjectId))
    .where(
      and(
        eq(drafts.period, period),
        inArray(
          riskSubjectId,
          subjects.map(({ id }) => id),
        ),
      ),
    );
  return new Map(
    rows.flatMap(({ id, typed, summary, inputs, computedAt, revision }) =>
      summary && computedAt ? [[id, { ...summary, computedAt, outdated: inputs !== inputsMark(revision, typed) }]] : [],
    ),
  );
}

/** The values typed into each month's draft, by code. */
export async function typedByPeriod(db: Db, subjectId: string): Promise<Map<Period, Record<string, number>>> {
  const rows = await db
    .select({ period: drafts.period, typed: drafts.typed })
    .from(drafts)
    .where(eq(drafts.riskSubjectId, subjectId));
  return new Map(
    rows.map(({ period, typed }) => [
      period,
      Object.fromEntries(Object.entries(typed).map(([code, { value }]) => [code, value])),
    ]),
  );
}

const target = [drafts.riskSubjectId, drafts.period];

/** Null withdraws a value. Merged by the database, so that two people typing different codes at once lose neither. */
export const saveTyped = (db: Db, riskSubjectId: string, period: Period, changes: Record<string, TypedValue | null>) =>
  whileSubjectExists(db, riskSubjectId, (tx) => {
    const given = sql`${JSON.stringify(changes)}::text::jsonb`;
    return tx
      .insert(drafts)
      .values({ riskSubjectId, period, typed: sql`jsonb_strip_nulls(${given})` })
      .onConflictDoUpdate({ target, set: { typed: sql`jsonb_strip_nulls(${drafts.typed} || ${given})` } });
  });

export const saveOutcome = (
  db: Db,
  riskSubjectId: string,
  period: Period,
  outcome: Pick<DraftRow, 'summary' | 'inputs' | 'computedAt' | 'earlier'>,
) =>
  whileSubjectExists(db, riskSubjectId, (tx) =>
    tx
      .insert(drafts)
      .values({ riskSubjectId, period, ...outcome })
      .onConflictDoUpdate({ target, set: outcome }),
  );
