import { and, eq, type SQL, sql } from 'drizzle-orm';
import type { DraftSummary, TypeRequest } from '../../../../lib/contracts/draft.ts';
import { isYear, type Period } from '../../../../lib/domain/period.ts';
import { now, today } from '../../../infra/clock.ts';
import type { Db } from '../../../infra/database/database.ts';
import { closingTicks } from '../../../infra/database/schema/closing.ts';
import { drafts } from '../../../infra/database/schema/drafts.ts';
import { riskSubjects } from '../../../infra/database/schema/portfolio.ts';
import { recordParts } from '../../../infra/database/schema/records.ts';
import { standings } from '../../../infra/database/schema/standings.ts';
import { refuseUnseen } from '../../../infra/refusal.ts';
import { RULES_VERSION } from '../../../tax/index.ts';
import { ownStanding, type SubjectRow, subjectNotFound, whileSubjectExists } from '../../clients/index.ts';

type DraftRow = typeof drafts.$inferSelect;

/** Stands for all that the drafts of the client in hand are made from. Its SQL sees `standings`. A year's summary also moves with the day. */
const inputsMark = (
  period?: Period,
) => sql<string>`concat_ws(' ', ${period && isYear(period) ? today() : null}::text, ${RULES_VERSION}::text, ${standings.inputsRevision},
  (select md5(jsonb_object_agg(own.period, own.typed)::text) from ${drafts} own
    where own.risk_subject_id = ${standings.riskSubjectId} and own.typed <> '{}'))`;

/** The profile comes in the same statement as the mark, and all else after it: a change that a draft misses outdates it. */
export async function loadMarked(
  db: Db,
  subjectId: string,
  period?: Period,
): Promise<{ subject: SubjectRow; inputs: string }> {
  const [marked] = await db
    .select({ subject: riskSubjects, inputs: inputsMark(period) })
    .from(riskSubjects)
    .innerJoin(standings, ownStanding)
    .where(eq(riskSubjects.id, subjectId));
  if (!marked) throw subjectNotFound();
  return marked;
}

/** The ids of those of `subjects` whose draft is older than its inputs, or who have the month's records and no draft. */
export async function undrafted(db: Db, subjects: SQL | undefined, period: Period): Promise<string[]> {
  const { riskSubjectId, book, kind, documents, current } = recordParts;
  const hasRecords = sql`exists (select from ${recordParts} where ${riskSubjectId} = ${riskSubjects.id} and ${current}
    and ${recordParts.period} = ${period} and (${book} is not null or (${kind} = 'filing' and ${documents} > 0)))`;
  const rows = await db
    .select({ id: riskSubjects.id })
    .from(riskSubjects)
    .innerJoin(standings, ownStanding)
    .leftJoin(drafts, and(eq(drafts.riskSubjectId, riskSubjects.id), eq(drafts.period, period)))
    .where(
      and(
        subjects,
        sql`coalesce(${drafts.inputs} <> ${inputsMark(period)}, ${isYear(period) ? sql`true` : hasRecords})`,
      ),
    )
    .orderBy(riskSubjects.id);
  return rows.map(({ id }) => id);
}

export async function loadDraftRow(db: Db, subjectId: string, period: Period): Promise<DraftRow | undefined> {
  const [row] = await db
    .select()
    .from(drafts)
    .where(and(eq(drafts.riskSubjectId, subjectId), eq(drafts.period, period)));
  return row;
}

/** By subject id, as last computed. */
export async function lastDrafts<Summary = DraftSummary>(
  db: Db,
  subjects: SQL,
  period: Period,
): Promise<Map<string, Summary | null>> {
  const rows = await db
    .select({ id: drafts.riskSubjectId, summary: drafts.summary })
    .from(drafts)
    .innerJoin(riskSubjects, eq(riskSubjects.id, drafts.riskSubjectId))
    .where(and(subjects, eq(drafts.period, period)));
  return new Map(rows.map(({ id, summary }) => [id, summary as Summary | null]));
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

/** Null withdraws a value. Other codes stay as they are, and one that was not `seen` is never replaced. */
export const saveTypedBy = (
  db: Db,
  by: string,
  riskSubjectId: string,
  period: Period,
  values: ReadonlyMap<string, number | null>,
  { seen, confirms }: Omit<TypeRequest, 'set'> = {},
) =>
  whileSubjectExists(db, riskSubjectId, async (tx) => {
    // The empty update locks the row, so that two people typing at once take turns.
    const [row] = await tx
      .insert(drafts)
      .values({ riskSubjectId, period })
      .onConflictDoUpdate({ target, set: { period } })
      .returning();
    const typed = { ...row?.typed };
    const current = Object.fromEntries([...values.keys()].map((code) => [code, typed[code]?.value ?? null]));
    refuseUnseen(current, Object.fromEntries(values), seen, (code) =>
      typed[code]
        ? `${typed[code].by} escribió ${typed[code].value.toLocaleString('es-CL')} en el código ${code}`
        : `Alguien borró lo escrito en el código ${code}`,
    );
    for (const [code, value] of values)
      if (value === null) delete typed[code];
      else typed[code] = { value, by, at: now().toISOString(), ...(confirms && { confirms }) };
    await tx
      .update(drafts)
      .set({ typed })
      .where(and(eq(drafts.riskSubjectId, riskSubjectId), eq(drafts.period, period)));
  });

/** A month's draft as it was reviewed, if someone then ticked it as filed. */
export async function tickedAsFiled(
  db: Db,
  subjectId: string,
  period: Period,
): Promise<Record<string, number> | undefined> {
  const ticks = await db
    .select()
    .from(closingTicks)
    .where(and(eq(closingTicks.riskSubjectId, subjectId), eq(closingTicks.period, period)));
  return ticks.some(({ step }) => step === 'filed')
    ? ticks.find(({ step }) => step === 'reviewed')?.seen.drafted
    : undefined;
}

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
