import { eq, lt, sql } from 'drizzle-orm';
import { type CalendarDate, periodOf } from '../../../lib/domain/calendar-date.ts';
import { addMonths, type Period, periodRange } from '../../../lib/domain/period.ts';
import type { Slot } from '../../../lib/sii/reading.ts';
import type { PlannedMonth } from '../../../lib/sii/walk.ts';
import * as clock from '../../infra/clock.ts';
import type { Db } from '../../infra/database/database.ts';
import { siiSlots, siiSyncs } from '../../infra/database/schema/sources.ts';
import type { SubjectRow } from '../risk-subjects/index.ts';

type SlotState = typeof siiSlots.$inferSelect;

/** The SII can review three years. */
export const MONTHS_BACK = 36;
/** Ended months that still change: invoices are accepted or rejected, and the F29 is filed. */
export const RECENT_MONTHS = 2;

const FIRST_RCV_PERIOD = '2017-05';
const DAY_MS = 86_400_000;
const SCHEDULED_RECHECK_MS = 7 * DAY_MS;

const SLOTS: Slot[] = ['sales', 'purchases', 'purchases-pending', 'purchases-claimed', 'f29'];

/** Those that an assessment's figures rest on. */
export const isMainSlot = (slot: Slot): boolean => slot === 'sales' || slot === 'purchases' || slot === 'f29';

/** The 36 months that ended before `asOf`, and the month in progress if that is today's. Newest first. */
export function periodsToCover(start: CalendarDate | null, asOf: CalendarDate, today: CalendarDate): Period[] {
  const current = periodOf(today);
  const isPast = periodOf(asOf) < current;
  const anchor = isPast ? periodOf(asOf) : current;
  return periodRange(addMonths(anchor, -MONTHS_BACK), isPast ? addMonths(anchor, -1) : anchor)
    .filter((period) => period >= FIRST_RCV_PERIOD && (!start || period >= periodOf(start)))
    .reverse();
}

function isDueWhenOld(slot: Slot, state: SlotState | undefined, checkedSince: number): boolean {
  // An invoice is pending for eight days, so an old month is asked only to clear those that we still hold.
  if (slot === 'purchases-pending') return Boolean(state?.fingerprint);
  if (!state || state.open) return true;
  return isMainSlot(slot) && state.checkedAt.getTime() < checkedSince;
}

/** When the sync that this one continues began; now, unless one was cut short within a day. */
async function beginOrResume(db: Db, riskSubjectId: string): Promise<number> {
  const now = clock.now();
  const stale = lt(siiSyncs.startedAt, new Date(now.getTime() - DAY_MS));
  const startedAt = sql`case when ${stale} then excluded.started_at else ${siiSyncs.startedAt} end`;
  const [sync] = await db
    .insert(siiSyncs)
    .values({ riskSubjectId, startedAt: now })
    .onConflictDoUpdate({ target: siiSyncs.riskSubjectId, set: { startedAt } })
    .returning();
  return (sync?.startedAt ?? now).getTime();
}

/** What to ask for. A person's sync looks for changes in every month; the schedule does so once a week. */
export async function startSync(
  db: Db,
  subject: SubjectRow,
  { asOf, scheduled }: { asOf: CalendarDate; scheduled: boolean },
): Promise<PlannedMonth[]> {
  const today = clock.today();
  const current = periodOf(today);
  const checkedSince = (await beginOrResume(db, subject.id)) - (scheduled ? SCHEDULED_RECHECK_MS : 0);
  const states = await db.select().from(siiSlots).where(eq(siiSlots.riskSubjectId, subject.id));

  return periodsToCover(subject.startOfActivities, asOf, today).map((period) => {
    const open = period === current;
    const recent = period >= addMonths(current, -RECENT_MONTHS);
    const wanted = SLOTS.flatMap((slot) => {
      const state = states.find((other) => other.period === period && other.slot === slot);
      const due = recent ? !(open && slot === 'f29') : isDueWhenOld(slot, state, checkedSince);
      // Nothing, and a month that has since ended, are stored again: their date is part of what they say.
      const known = state?.fingerprint && state.open === open ? state.fingerprint : null;
      return due ? [{ slot, known }] : [];
    });
    return { period, open, wanted };
  });
}

export async function finishSync(db: Db, subjectId: string): Promise<void> {
  await db.delete(siiSyncs).where(eq(siiSyncs.riskSubjectId, subjectId));
}
