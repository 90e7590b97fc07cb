import { eq, sql } from 'drizzle-orm';
import type { Problem } from '../../../../lib/contracts/scalars.ts';
import { lastDayOf, periodOf } from '../../../../lib/domain/calendar-date.ts';
import { addMonths, type Period } from '../../../../lib/domain/period.ts';
import { santiagoDate } from '../../../../lib/domain/santiago-time.ts';
import { type Reading, SLOTS, type Wanted } from '../../../../lib/sii/slots.ts';
import type { Exchange } from '../../../../lib/sii/transcript.ts';
import type { Miss } from '../../../../lib/sii/walk.ts';
import { now, today } from '../../../infra/clock.ts';
import { createMeter } from '../../../infra/cpu/meter.ts';
import { cpuModule } from '../../../infra/cpu/pool.ts';
import type { Db } from '../../../infra/database/database.ts';
import { riskSubjects } from '../../../infra/database/schema/portfolio.ts';
import { siiSlots } from '../../../infra/database/schema/sources.ts';
import type { Services } from '../../../infra/services.ts';
import { type PackedPart, packPart } from '../../../tax/stored/part.ts';
import { keepSiiNotices, lockSubjects, type SubjectRow } from '../../clients/index.ts';
import { type Delivery, type Holding, listHoldings, storeDeliveries } from '../../records/index.ts';
import { keepProposal } from '../proposals/store.ts';
import type { PackedReading } from './pack-readings.ts';
import { SLOT_RULES, type SlotState, type StoredAs } from './slot-rules.ts';

export interface Keeper {
  subject: SubjectRow;
  channel: 'sii' | 'browser';
  createdBy: string;
  /** The session is known to have access, so an empty reply is not a refusal in disguise. */
  accessConfirmed: boolean;
  /** Mi SII notes that some F29 was not filed. */
  notedAsNonFiler?: boolean;
}

export type Month = { period: Period; open: boolean };
type RecordsReading = Extract<PackedReading, { kind: 'records' | 'unchanged' }>;

/** A slot's new state, and what to store for it, if anything. */
interface Entry {
  state: SlotState;
  stored?: { kind: StoredAs['fileKind']; parts: PackedPart[]; problems?: Problem[] };
}

function holdsAny(holdings: readonly Holding[], period: Period, storedAs: StoredAs): boolean {
  const [part] = storedAs.empty(period);
  const book = 'book' in part ? part.book : null;
  const own = 'period' in part ? part.period : period;
  return holdings.some(
    (held) => held.period === own && held.documents > 0 && (book ? held.book === book : held.kind === part.kind),
  );
}

/** A reply with no list of returns is read as "none" before any deadline, or on the SII's own word that one is missing. */
function confirmsNoReturn({ subject, notedAsNonFiler }: Keeper, period: Period, states: readonly SlotState[]): boolean {
  const notYetDue = today() <= `${addMonths(period, 1)}-${subject.day20 === false ? 12 : 20}`;
  const listsOthers = states.some(({ slot, fingerprint }) => slot === 'f29' && fingerprint !== '');
  return notYetDue || Boolean(notedAsNonFiler && listsOthers);
}

async function write(tx: Db, { subject, channel, createdBy }: Keeper, entries: Entry[]): Promise<void> {
  if (entries.length === 0) return;
  const delivered = entries.flatMap(({ state, stored }) => (stored ? [{ state, stored }] : []));
  const deliveries = delivered.map(({ state: { slot, period, open, checkedAt }, stored }): Delivery => {
    const day = santiagoDate(checkedAt);
    const obtainedOn = open && day > lastDayOf(period) ? lastDayOf(period) : day;
    return { ...stored, fileName: `SII, ${SLOTS[slot].noun} ${period}`, channel, createdBy, obtainedOn };
  });
  const receipts = deliveries.length > 0 ? await storeDeliveries(tx, subject.id, deliveries) : [];
  for (const [index, { state }] of delivered.entries()) state.queryId = receipts[index]?.queryId ?? null;
  await tx
    .insert(siiSlots)
    .values(entries.map(({ state }) => state))
    .onConflictDoUpdate({
      target: [siiSlots.riskSubjectId, siiSlots.period, siiSlots.slot],
      set: {
        fingerprint: sql`excluded.fingerprint`,
        queryId: sql`excluded.query_id`,
        open: sql`excluded.open`,
        whole: sql`excluded.whole`,
        checkedAt: sql`excluded.checked_at`,
      },
    });
}

/** The empty months after `period` that were only noted, for want of any sign of activity. */
const notedAfter = (period: Period, states: readonly SlotState[], holdings: readonly Holding[]): Entry[] =>
  states.flatMap((state) => {
    const { storedAs } = SLOT_RULES[state.slot];
    const wasOnlyNoted = storedAs?.nothingIs === 'fact' && !state.queryId && !state.open;
    if (!wasOnlyNoted || state.period <= period || holdsAny(holdings, state.period, storedAs)) return [];
    return [{ state, stored: { kind: storedAs.fileKind, parts: storedAs.empty(state.period).map(packPart) } }];
  });

/**
 * Stores one month's records in one transaction, and gives what it refused.
 *
 * An empty month before the start of activities would read as a missing return. So where that date is unknown,
 * an empty month is only noted, and is stored once it or an older month shows activity.
 */
function keepRecords(db: Db, keeper: Keeper, { period, open }: Month, readings: RecordsReading[]): Promise<Miss[]> {
  const { id: riskSubjectId, startOfActivities } = keeper.subject;
  const isActive = readings.some(({ slot, fingerprint }) => SLOTS[slot].vital && fingerprint !== '');
  const hadStarted = keeper.accessConfirmed && startOfActivities !== null && period >= periodOf(startOfActivities);

  return db.transaction(async (tx) => {
    // The lock that uploads take, so that none lands between the look at what is held and the write.
    await lockSubjects(tx, eq(riskSubjects.id, riskSubjectId));
    const holdings = await listHoldings(tx, riskSubjectId);
    const states = await tx.select().from(siiSlots).where(eq(siiSlots.riskSubjectId, riskSubjectId));
    const misses: Miss[] = [];
    const entries: Entry[] = [];

    for (const reading of readings) {
      const { slot, fingerprint } = reading;
      const { storedAs } = SLOT_RULES[slot];
      if (!storedAs) throw new Error(`The slot ${slot} gave records, and says nowhere how they are stored`);
      const before = states.find((state) => state.period === period && state.slot === slot);
      if (reading.kind === 'unchanged') {
        if (before?.fingerprint === fingerprint) entries.push({ state: { ...before, checkedAt: now() } });
        continue;
      }
      const { parts, problems, whole } = reading;
      const state = { riskSubjectId, period, slot, fingerprint, queryId: null, open, whole, checkedAt: now() };
      const enter = (matters: boolean) =>
        entries.push(matters ? { state, stored: { kind: storedAs.fileKind, parts, problems } } : { state });
      const held = holdsAny(holdings, period, storedAs);
      const counts = !open && (hadStarted || isActive || Boolean(before?.queryId));
      if (fingerprint !== '') enter(true);
      else if (storedAs.nothingIs !== 'fact')
        enter((held && keeper.accessConfirmed) || (isActive && storedAs.nothingIs === 'check'));
      else if (held) misses.push({ period, slot, kind: 'emptier-than-stored' });
      else if (!reading.unconfirmed || confirmsNoReturn(keeper, period, states)) enter(counts);
      else if (counts) misses.push({ period, slot, kind: 'unconfirmed-empty' });
    }

    await write(tx, keeper, [...entries, ...(isActive ? notedAfter(period, states, holdings) : [])]);
    return misses;
  });
}

const packing = cpuModule<typeof import('./pack-readings.ts')>(new URL('./pack-readings.js', import.meta.url));

const packingLimits = () => ({ meter: createMeter('La respuesta del SII', { ms: 120_000, bytes: 800 * 2 ** 20 }) });

/** Hands each reading to the feature that keeps it, and gives what was refused or is lacking. */
async function keep(services: Services, keeper: Keeper, month: Month, readings: PackedReading[]): Promise<Miss[]> {
  const { period } = month;
  const records: RecordsReading[] = [];
  for (const reading of readings) {
    if (reading.kind === 'proposal') await keepProposal(services.db, keeper.subject.id, period, reading.proposal);
    else if (reading.kind === 'notices') await keepSiiNotices(services, keeper.subject, reading.lists);
    else if (reading.kind !== 'failed') records.push(reading);
  }
  return [
    ...readings.flatMap(({ slot, failure }) => (failure ? [{ period, slot, kind: failure }] : [])),
    ...(records.length > 0 ? await keepRecords(services.db, keeper, month, records) : []),
  ];
}

/** A month that the server read. */
export async function keepReadings(services: Services, keeper: Keeper, { period, open }: Month, readings: Reading[]) {
  const input = { rut: keeper.subject.rut, period, open, readings };
  return keep(
    services,
    keeper,
    { period, open },
    await services.cpu.read(packing, 'packReadings', input, packingLimits()),
  );
}

/** A month that a browser read. */
export async function keepTranscripts(
  services: Services,
  keeper: Keeper,
  month: Month,
  transcripts: (Wanted & { exchanges: Exchange[] })[],
) {
  const input = { rut: keeper.subject.rut, ...month, transcripts };
  return keep(services, keeper, month, await services.cpu.read(packing, 'packTranscripts', input, packingLimits()));
}
