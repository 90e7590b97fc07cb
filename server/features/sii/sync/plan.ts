import { eq, lt, sql } from 'drizzle-orm';
import { type CalendarDate, periodOf } from '../../../../lib/domain/calendar-date.ts';
import { addMonths, monthsBetween, type Period, periodRange } from '../../../../lib/domain/period.ts';
import { SLOT_NAMES, type Slot } from '../../../../lib/domain/sii-slots.ts';
import type { PlannedMonth } from '../../../../lib/sii/walk.ts';
import * as clock from '../../../infra/clock.ts';
import type { Db } from '../../../infra/database/database.ts';
import { siiSlots, siiSyncs } from '../../../infra/database/schema/sources.ts';
import { Refusal } from '../../../infra/refusal.ts';
import type { SubjectRow } from '../../clients/index.ts';
import { SLOT_RULES, type SlotState } from './slot-rules.ts';

/** The SII can review three years. */
export const MONTHS_BACK = 36;

const FIRST_RCV_PERIOD = '2017-05';
const DAY_MS = 86_400_000;
const SCHEDULED_RECHECK_MS = 7 * DAY_MS;

/** The 36 months that ended before `asOf`, and the month in progress if that is today's. Newest first. */
export function periodsToCover(start: CalendarDate | null, asOf: CalendarDate, today: CalendarDate): Period[] {
  const current = periodOf(today);
  const isPast = periodOf(asOf) < current;
  const anchor = isPast ? periodOf(asOf) : current;
  return periodRange(addMonths(anchor, -MONTHS_BACK), isPast ? addMonths(anchor, -1) : anchor)
    .filter((period) => period >= FIRST_RCV_PERIOD && (!start || period >= periodOf(start)))
    .reverse();
}

/** The fingerprint under which the SII need not send it again. */
function knownOf(slot: Slot, state: SlotState | undefined, open: boolean): string | null {
  // Nothing, and a month that has since ended, are stored again: their date is part of what they say.
  if (!state?.fingerprint || state.open !== open) return null;
  // The first release kept no tax codes or categories, and what it stored cannot show which months had any.
  const isWhole = state.whole ?? (slot !== 'sales' && slot !== 'purchases');
  return isWhole ? state.fingerprint : null;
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

interface SyncOptions {
  asOf: CalendarDate;
  scheduled: boolean;
}

/** What to ask for. A person's sync looks for changes in every month; the schedule does so once a week. */
export async function startSync(
  db: Db,
  subject: SubjectRow,
  { asOf, scheduled }: SyncOptions,
): Promise<PlannedMonth[]> {
  const today = clock.today();
  const current = periodOf(today);
  const checkedSince = (await beginOrResume(db, subject.id)) - (scheduled ? SCHEDULED_RECHECK_MS : 0);
  const states = await db.select().from(siiSlots).where(eq(siiSlots.riskSubjectId, subject.id));

  return periodsToCover(subject.startOfActivities, asOf, today).map((period) => {
    const age = monthsBetween(period, current);
    const open = age === 0;
    const wanted = SLOT_NAMES.flatMap((slot) => {
      const state = states.find((other) => other.period === period && other.slot === slot);
      const unchecked = !state || state.checkedAt.getTime() < checkedSince;
      const due = SLOT_RULES[slot].isDue({
        age,
        unread: !state || state.open,
        unchecked,
        period,
        startOfActivities: subject.startOfActivities,
        category: subject.category,
        hadAny: Boolean(state?.fingerprint),
      });
      return due ? [{ slot, known: knownOf(slot, state, open) }] : [];
    });
    return { period, open, wanted };
  });
}

/** A month that a sync made today would cover, or else a refusal. */
export function requireCovered(subject: SubjectRow, period: Period): { period: Period; open: boolean } {
  const day = clock.today();
  if (!periodsToCover(subject.startOfActivities, day, day).includes(period))
    throw new Refusal(
      400,
      'period-not-planned',
      `El período ${period} no se consulta al SII: Sereno lee los últimos ${MONTHS_BACK} meses, desde el inicio de actividades.`,
    );
  return { period, open: period === periodOf(day) };
}

export async function finishSync(db: Db, subjectId: string): Promise<void> {
  await db.delete(siiSyncs).where(eq(siiSyncs.riskSubjectId, subjectId));
}
