import { and, gt, inArray, max } from 'drizzle-orm';
import { formatDate } from '../../../../lib/domain/calendar-date.ts';
import { santiagoTime } from '../../../../lib/domain/santiago-time.ts';
import { now } from '../../../infra/clock.ts';
import type { Db } from '../../../infra/database/database.ts';
import { siiHolds } from '../../../infra/database/schema/sources.ts';

/** The SII does not say how long its limit lasts. */
const HOLD_MS = 3_600_000;
const MINUTE_MS = 60_000;
const SERVER = 'server';

/** A browser's word holds only its own workspace, so that no firm can stop another's syncs. */
export async function holdRequests(db: Db, workspaceId?: string): Promise<void> {
  const until = new Date(Math.ceil((now().getTime() + HOLD_MS) / MINUTE_MS) * MINUTE_MS);
  await db
    .insert(siiHolds)
    .values({ scope: workspaceId ?? SERVER, until })
    .onConflictDoUpdate({ target: siiHolds.scope, set: { until } });
}

export async function heldUntil(db: Db, workspaceId: string): Promise<Date | null> {
  const [hold] = await db
    .select({ until: max(siiHolds.until) })
    .from(siiHolds)
    .where(and(inArray(siiHolds.scope, [SERVER, workspaceId]), gt(siiHolds.until, now())));
  return hold?.until ?? null;
}

/** While the SII may not be asked, the sentence that says until when. */
export async function describeHold(db: Db, workspaceId: string): Promise<string | null> {
  const until = await heldUntil(db, workspaceId);
  if (!until) return null;
  const { date, time } = santiagoTime(until);
  return `Sereno no volverá a consultarlo antes de las ${time} del ${formatDate(date)}.`;
}
