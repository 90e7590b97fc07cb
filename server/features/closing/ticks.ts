import { and, eq, inArray, type SQL } from 'drizzle-orm';
import { now } from '../../infra/clock.ts';
import type { Db } from '../../infra/database/database.ts';
import { closingTicks, type MonthSeen, type PastTick } from '../../infra/database/schema/closing.ts';
import { riskSubjects } from '../../infra/database/schema/portfolio.ts';
import { markChanged } from '../clients/index.ts';

export interface Tick extends PastTick {
  /** Those that it took the place of, oldest first. */
  replaced: PastTick[];
}

/** A period is a month or a year. */
export interface TickPlace<Step extends string> {
  id: string;
  period: string;
  step: Step;
}

/** By client, then by step. */
export async function loadTicks(db: Db, subjects: SQL, period: string): Promise<Map<string, Record<string, Tick>>> {
  const rows = await db
    .select({ tick: closingTicks })
    .from(closingTicks)
    .innerJoin(riskSubjects, eq(riskSubjects.id, closingTicks.riskSubjectId))
    .where(and(subjects, eq(closingTicks.period, period)));
  const ticks = new Map<string, Record<string, Tick>>();
  for (const { riskSubjectId, step, seen, replaced, createdBy, createdAt } of rows.map(({ tick }) => tick))
    ticks.set(riskSubjectId, {
      ...ticks.get(riskSubjectId),
      [step]: { by: createdBy, at: createdAt.toISOString(), seen, replaced },
    });
  return ticks;
}

/** One client's ticks change one writer at a time, and not while its records do. The work list reads them. */
export const changingTicks = (db: Db, subjectId: string, change: (tx: Db) => Promise<void>): Promise<void> =>
  db.transaction(async (tx) => {
    await markChanged(tx, subjectId);
    await change(tx);
  });

export async function saveTick(tx: Db, place: TickPlace<string>, by: string, seen: MonthSeen, earlier?: Tick) {
  const replaced = earlier ? [...earlier.replaced, { by: earlier.by, at: earlier.at, seen: earlier.seen }] : [];
  const set = { seen, replaced, createdBy: by, createdAt: now() };
  await tx
    .insert(closingTicks)
    .values({ riskSubjectId: place.id, period: place.period, step: place.step, ...set })
    .onConflictDoUpdate({ target: [closingTicks.riskSubjectId, closingTicks.period, closingTicks.step], set });
}

export async function removeTicks(tx: Db, id: string, period: string, steps: string[]): Promise<void> {
  await tx
    .delete(closingTicks)
    .where(and(eq(closingTicks.riskSubjectId, id), eq(closingTicks.period, period), inArray(closingTicks.step, steps)));
}
