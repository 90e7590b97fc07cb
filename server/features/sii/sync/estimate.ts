import { and, eq, sql } from 'drizzle-orm';
import * as clock from '../../../infra/clock.ts';
import { type Db, inWorkspace } from '../../../infra/database/database.ts';
import { riskSubjects } from '../../../infra/database/schema/portfolio.ts';
import { siiSlots } from '../../../infra/database/schema/sources.ts';
import type { Settings } from '../../../infra/settings.ts';
import { onlineSourcesEnabled } from '../../accounts/index.ts';
import { heldUntil } from '../access/hold.ts';
import { MAIN_SUPPLIERS } from '../public/look-ups.ts';
import { periodsToCover } from './plan.ts';
import { RECENT_MONTHS } from './slot-rules.ts';

/** A guess at how long the SII takes to answer, on top of the pace. */
const REPLY_MS = 300;
const PUBLIC_CALLS = 2;
/** Signing in and out, Mi SII and its lists, the propuesta, and the yearly fee reports. */
const SESSION_CALLS = 15;
/** Three summaries, two books, the F29 list and its PDF, and two fee reports. */
const CALLS_TO_FETCH_A_MONTH = 9;
const CALLS_TO_CHECK_A_MONTH = 3;

/** About how long evaluating these subjects keeps the SII busy; null where nothing would be fetched. */
export async function estimateSyncSeconds(
  db: Db,
  settings: Settings,
  workspaceId: string,
  subjectIds: readonly string[],
): Promise<number | null> {
  if (subjectIds.length === 0 || !(await onlineSourcesEnabled(db, settings, workspaceId))) return null;
  const chosen = and(eq(riskSubjects.sample, false), sql`${riskSubjects.id} = any(${`{${subjectIds}}`}::uuid[])`);
  const subjects = await db
    .select({
      start: riskSubjects.startOfActivities,
      credentials: riskSubjects.credentialState,
      read: db.$count(siiSlots, and(eq(siiSlots.riskSubjectId, riskSubjects.id), eq(siiSlots.slot, 'sales'))),
    })
    .from(riskSubjects)
    .where(inWorkspace(riskSubjects, workspaceId, chosen));
  if (subjects.length === 0) return null;

  const today = clock.today();
  let calls = subjects.length * PUBLIC_CALLS;
  for (const { start, credentials, read } of subjects) {
    if (credentials !== 'stored' && credentials !== 'valid') continue;
    const months = periodsToCover(start, today, today).length;
    const fetched = Math.min(months, Math.max(months - read, RECENT_MONTHS));
    calls += SESSION_CALLS + fetched * CALLS_TO_FETCH_A_MONTH + (months - fetched) * CALLS_TO_CHECK_A_MONTH;
    if (read < months - 1) calls += MAIN_SUPPLIERS;
    // A first sync signs in twice, and looks at the latest months both times.
    if (read === 0 && months > RECENT_MONTHS + 1) calls += SESSION_CALLS + (RECENT_MONTHS + 1) * CALLS_TO_CHECK_A_MONTH;
  }
  const held = await heldUntil(db, workspaceId);
  return Math.ceil((calls * (settings.siiPaceMs + REPLY_MS) + (held ? -clock.msSince(held) : 0)) / 1000);
}
