import { and, asc, eq, isNull, lt, sql } from 'drizzle-orm';
import type { Assessment } from '../../../../lib/contracts/assessment.ts';
import type { FollowUp, OwnFollowUp } from '../../../../lib/contracts/follow-up.ts';
import type { CalendarDate } from '../../../../lib/domain/calendar-date.ts';
import { now } from '../../../infra/clock.ts';
import { type Db, inWorkspace } from '../../../infra/database/database.ts';
import { followUpEntries, followUps } from '../../../infra/database/schema/closing.ts';
import { riskSubjects } from '../../../infra/database/schema/portfolio.ts';
import { standings } from '../../../infra/database/schema/standings.ts';
import type { SignedInUser } from '../../../infra/http/api.ts';
import { wasCheckedAgain } from '../../../tax/index.ts';
import { displayName } from '../../clients/index.ts';

export async function loadFollowUps(db: Db, riskSubjectId: string): Promise<FollowUp[]> {
  const rows = await db
    .select({ row: followUps, entry: followUpEntries })
    .from(followUps)
    .innerJoin(followUpEntries, eq(followUpEntries.followUpId, followUps.id))
    .where(eq(followUps.riskSubjectId, riskSubjectId))
    .orderBy(asc(followUpEntries.sequence));
  const byKey = new Map<string, FollowUp>();
  for (const { row, entry } of rows) {
    const { findingKey: key, title, period, state, ownerId, dueOn } = row;
    const closedAt = row.closedAt?.toISOString() ?? null;
    if (!byKey.has(key)) byKey.set(key, { key, title, period, state, ownerId, dueOn, closedAt, entries: [] });
    const { isNote, text, createdBy: by, createdAt } = entry;
    byKey.get(key)?.entries.push({ isNote, text, by, at: createdAt.toISOString() });
  }
  return [...byKey.values()];
}

export async function loadOwnFollowUps(db: Db, { workspaceId, userId }: SignedInUser): Promise<OwnFollowUp[]> {
  const rows = await db
    .select({ row: followUps, name: riskSubjects.name, rut: riskSubjects.rut })
    .from(followUps)
    .innerJoin(riskSubjects, eq(riskSubjects.id, followUps.riskSubjectId))
    .where(inWorkspace(riskSubjects, workspaceId, eq(followUps.ownerId, userId), isNull(followUps.closedAt)))
    .orderBy(followUps.dueOn, riskSubjects.nameKey);
  return rows.map(({ row, ...subject }) => ({
    ...row,
    key: row.findingKey,
    closedAt: null,
    name: displayName(subject),
  }));
}

/** SQL about the row of `standings` in hand. `oldestFirst` gives each one's title and date. */
export function overdueFollowUps(today: CalendarDate) {
  const { riskSubjectId, title, dueOn, closedAt } = followUps;
  const overdue = and(isNull(closedAt), lt(dueOn, today));
  return {
    exist: sql`${standings.riskSubjectId} in (select ${riskSubjectId} from ${followUps} where ${overdue})`,
    oldestFirst: sql`(select jsonb_agg(jsonb_build_array(${title}, ${dueOn}) order by ${dueOn}) from ${followUps}
      where ${and(overdue, eq(riskSubjectId, standings.riskSubjectId))})`,
  };
}

type Row = typeof followUps.$inferSelect;

/** Null where the run changes nothing. A finding that is gone only because its data is gone stays as it was. */
function turnOf(row: Row, assessment: Assessment): { closes: boolean; text: string } | null {
  const finding = assessment.findings.find(({ key }) => key === row.findingKey);
  if (!finding)
    return wasCheckedAgain(row, assessment) ? { closes: true, text: 'Cerrado: el hallazgo se resolvió.' } : null;
  if (finding.explained) return { closes: true, text: 'Cerrado: el hallazgo se explicó.' };
  if (finding.prescribed) return { closes: true, text: 'Cerrado: el período prescribió.' };
  return { closes: false, text: 'Reabierto: el hallazgo vuelve a estar pendiente.' };
}

/** Closes and reopens a taxpayer's follow-ups by its new standing assessment, in the transaction that stores it. */
export async function settleFollowUps(tx: Db, riskSubjectId: string, assessment: Assessment): Promise<void> {
  for (const row of await tx.select().from(followUps).where(eq(followUps.riskSubjectId, riskSubjectId))) {
    const turn = turnOf(row, assessment);
    if (!turn || turn.closes === (row.closedAt !== null)) continue;
    await tx
      .update(followUps)
      .set({ closedAt: turn.closes ? now() : null })
      .where(eq(followUps.id, row.id));
    await tx
      .insert(followUpEntries)
      .values({ followUpId: row.id, isNote: false, text: turn.text, createdBy: 'Sereno' });
  }
}
