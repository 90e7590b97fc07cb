import { and, asc, eq, isNull, lt, sql } from 'drizzle-orm';
import type { FollowUp } from '../../../../lib/contracts/follow-up.ts';
import type { CalendarDate } from '../../../../lib/domain/calendar-date.ts';
import type { Db } from '../../../infra/database/database.ts';
import { followUpEntries, followUps } from '../../../infra/database/schema/closing.ts';
import { standings } from '../../../infra/database/schema/standings.ts';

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
