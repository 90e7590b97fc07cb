import { eq, sql } from 'drizzle-orm';
import type { FileKind } from '../../../lib/domain/books.ts';
import { lastDayOf, periodOf } from '../../../lib/domain/calendar-date.ts';
import type { Period } from '../../../lib/domain/period.ts';
import { santiagoDate } from '../../../lib/domain/santiago-time.ts';
import type { Reading, Slot } from '../../../lib/sii/reading.ts';
import { type Miss, slotLabel } from '../../../lib/sii/walk.ts';
import { now } from '../../infra/clock.ts';
import { cpuModule } from '../../infra/cpu/pool.ts';
import type { Db } from '../../infra/database/database.ts';
import { riskSubjects } from '../../infra/database/schema/portfolio.ts';
import { siiSlots } from '../../infra/database/schema/sources.ts';
import type { Services } from '../../infra/services.ts';
import { type PackedPart, packPart } from '../../tax/records/packed-part.ts';
import { type Delivery, type Holding, listHoldings, storeDeliveries } from '../queries/index.ts';
import type { SubjectRow } from '../risk-subjects/index.ts';
import { emptyParts } from './empty-parts.ts';
import type { PackedReading } from './pack-readings.ts';
import { isMainSlot } from './plan.ts';

export const packing = cpuModule<typeof import('./pack-readings.ts')>(new URL('./pack-readings.js', import.meta.url));

export const PACKING_TIMEOUT_MS = 300_000;

export interface Keeper {
  subject: SubjectRow;
  channel: 'sii' | 'browser';
  createdBy: string;
  /** The session is known to have access, so an empty reply is not a refusal in disguise. */
  accessConfirmed: boolean;
}

type Month = { period: Period; open: boolean };
type SlotState = typeof siiSlots.$inferSelect;
/** A slot's new state, and what to store for it, if anything. */
type Entry = { state: SlotState; parts: PackedPart[] | null };

const kindOf = (slot: Slot): FileKind => (slot === 'f29' || slot === 'sales' ? slot : 'purchases');

const holdsAny = (holdings: readonly Holding[], period: Period, slot: Slot): boolean =>
  holdings.some(
    (held) =>
      held.period === period && held.documents > 0 && (slot === 'f29' ? held.kind === 'filing' : held.book === slot),
  );

function deliveryOf({ channel, createdBy }: Keeper, { slot, period, open, checkedAt }: SlotState, parts: PackedPart[]) {
  const day = santiagoDate(checkedAt);
  return {
    fileName: `SII, ${slot === 'f29' ? slotLabel(slot) : slotLabel(slot).toLowerCase()} ${period}`,
    kind: kindOf(slot),
    channel,
    parts,
    createdBy,
    obtainedOn: open && day > lastDayOf(period) ? lastDayOf(period) : day,
  } satisfies Delivery;
}

async function write(tx: Db, keeper: Keeper, entries: Entry[]): Promise<void> {
  const stored = entries.flatMap(({ state, parts }) => (parts ? [{ state, parts }] : []));
  const deliveries = stored.map(({ state, parts }) => deliveryOf(keeper, state, parts));
  const receipts = deliveries.length > 0 ? await storeDeliveries(tx, keeper.subject.id, deliveries) : [];
  for (const [index, { state }] of stored.entries()) state.queryId = receipts[index]?.queryId ?? null;
  if (entries.length === 0) return;
  await tx
    .insert(siiSlots)
    .values(entries.map(({ state }) => state))
    .onConflictDoUpdate({
      target: [siiSlots.riskSubjectId, siiSlots.period, siiSlots.slot],
      set: {
        fingerprint: sql`excluded.fingerprint`,
        queryId: sql`excluded.query_id`,
        open: sql`excluded.open`,
        checkedAt: sql`excluded.checked_at`,
      },
    });
}

/**
 * Stores one month in one transaction, and gives what it refused.
 *
 * An empty month before the start of activities would read as a missing return. So where that date is unknown,
 * an empty month is only noted, and is stored once it or an older month shows activity.
 */
export function keepPacked(
  db: Db,
  keeper: Keeper,
  { period, open }: Month,
  readings: PackedReading[],
): Promise<Miss[]> {
  const { id: riskSubjectId, startOfActivities } = keeper.subject;
  const isActive = readings.some((reading) => !('failure' in reading) && reading.fingerprint !== '');
  const hadStarted = keeper.accessConfirmed && startOfActivities !== null && period >= periodOf(startOfActivities);

  return db.transaction(async (tx) => {
    // The lock that uploads take, so that none lands between the look at what is held and the write.
    await tx
      .select({ id: riskSubjects.id })
      .from(riskSubjects)
      .where(eq(riskSubjects.id, riskSubjectId))
      .for('no key update');
    const holdings = await listHoldings(tx, riskSubjectId);
    const states = await tx.select().from(siiSlots).where(eq(siiSlots.riskSubjectId, riskSubjectId));
    const misses: Miss[] = [];
    const entries: Entry[] = [];

    for (const reading of readings) {
      const { slot } = reading;
      if ('failure' in reading) {
        misses.push({ period, slot, kind: reading.failure });
        continue;
      }
      const { fingerprint, parts } = reading;
      const before = states.find((state) => state.period === period && state.slot === slot);
      const state = { riskSubjectId, period, slot, fingerprint, queryId: null, open, checkedAt: now() };
      const held = holdsAny(holdings, period, slot);
      if (!parts) {
        if (before?.fingerprint === fingerprint) entries.push({ state: { ...before, checkedAt: now() }, parts });
      } else if (fingerprint !== '') entries.push({ state, parts });
      else if (!isMainSlot(slot)) {
        // Worth storing where it clears earlier documents, or lets the check of pending invoices run.
        const matters = (held && keeper.accessConfirmed) || (isActive && slot === 'purchases-pending');
        entries.push({ state, parts: matters ? parts : null });
      } else if (held) misses.push({ period, slot, kind: 'emptier-than-stored' });
      else entries.push({ state, parts: !open && (hadStarted || isActive || before?.queryId) ? parts : null });
    }

    for (const state of isActive ? states : []) {
      const wasOnlyNoted = !state.queryId && !state.open && isMainSlot(state.slot);
      if (wasOnlyNoted && state.period > period && !holdsAny(holdings, state.period, state.slot))
        entries.push({ state, parts: emptyParts(state.slot, state.period).map(packPart) });
    }
    await write(tx, keeper, entries);
    return misses;
  });
}

export async function keepMonth(services: Services, keeper: Keeper, month: Month, readings: Reading[]) {
  const input = { rut: keeper.subject.rut, period: month.period, open: month.open, readings };
  const packed = await services.cpu.run(packing, 'packReadings', input, { timeoutMs: PACKING_TIMEOUT_MS });
  return keepPacked(services.db, keeper, month, packed);
}
