import { createHash, randomUUID } from 'node:crypto';
import { eq, inArray } from 'drizzle-orm';
import type { Channel, UploadFields } from '../../../../lib/contracts/query.ts';
import type { Problem } from '../../../../lib/contracts/scalars.ts';
import type { FileKind } from '../../../../lib/domain/books.ts';
import type { CalendarDate } from '../../../../lib/domain/calendar-date.ts';
import { now, today } from '../../../infra/clock.ts';
import type { Db } from '../../../infra/database/database.ts';
import { queries } from '../../../infra/database/schema/records.ts';
import type { Actor } from '../../../infra/http/api.ts';
import { Refusal } from '../../../infra/refusal.ts';
import type { Services } from '../../../infra/services.ts';
import { documentsReplacedBy } from '../../../tax/records/current-parts.ts';
import type { PackedPart } from '../../../tax/stored/part.ts';
import { fillProfile } from '../../clients/index.ts';
import { competesWith, isFetched, type Ledger, type LedgerQuery, partsOf, supersededFetches } from './ledger.ts';
import { insertQueries, lockLedger, type NewQuery, settleLedger } from './ledger-store.ts';
import type { RecordsFile } from './read-upload.ts';

/** One uploaded file, or one fetched month. */
export interface Delivery {
  /** A file's name, or a description such as `SII, compras 2026-03`. */
  fileName: string;
  kind: FileKind;
  channel: Channel;
  /** From `packPart`. */
  parts: PackedPart[];
  createdBy: string;
  /** When it was fetched or generated; today by default. */
  obtainedOn?: CalendarDate | null;
  problems?: Problem[];
  /** Where `problems` is only the first of them. */
  problemCount?: number;
  /** What waits for a person's word: replacing a month with fewer documents, or any change at all. */
  asks?: 'if-fewer' | 'always';
}

export type Receipt =
  | { outcome: 'stored' | 'replaced' | 'unchanged'; queryId: string }
  | { outcome: 'needs-confirmation'; queryId: null; held: number; replaces: boolean };

interface Writes {
  added: NewQuery[];
  changed: Map<string, Partial<typeof queries.$inferInsert>>;
}

function digestOf({ parts }: Delivery): string {
  const digests = parts.map(({ digest }) => digest).join();
  return parts.length === 1 ? digests : createHash('sha256').update(digests).digest('base64url');
}

function questionOn({ asks, parts }: Delivery, ledger: Ledger, replaces: boolean): Receipt | null {
  for (const part of asks ? parts : []) {
    const held = replaces ? documentsReplacedBy(part, partsOf(ledger)) : 0;
    if (asks === 'always' || part.documents < held)
      return { outcome: 'needs-confirmation', queryId: null, held, replaces };
  }
  return null;
}

function change(writes: Writes, query: LedgerQuery, changes: Partial<typeof queries.$inferInsert>): void {
  Object.assign(query, changes);
  writes.changed.set(query.id, { ...writes.changed.get(query.id), ...changes });
}

/** Enters a delivery in the ledger, and notes what must be written for it. */
function enter(
  delivery: Delivery,
  obtainedOn: CalendarDate,
  ledger: Ledger,
  writes: Writes,
  comesLater: (digest: string) => boolean,
): Receipt {
  const { channel, parts, fileName, createdBy } = delivery;
  const digest = digestOf(delivery);
  const twinAt = ledger.findIndex((query) => query.digest === digest && isFetched(query) === isFetched(delivery));
  const twin = ledger[twinAt];
  // An archive with two downloads of a month, sent again, must not let the older one replace the newer on the way.
  const rivals = twin ? ledger.slice(twinAt + 1).filter((query) => !comesLater(query.digest)) : ledger;
  const replaces = competesWith(parts, rivals);
  const question = (replaces || !twin) && questionOn(delivery, ledger, replaces);
  if (question) return question;

  const arrival = (ledger.at(-1)?.arrival ?? 0) + 1;
  if (!twin) {
    const entered = parts.map((part) => ({ id: randomUUID(), current: true, ...part }));
    const query = { id: randomUUID(), arrival, digest, ...delivery, obtainedOn, parts: entered };
    ledger.push(query);
    writes.added.push(query);
    return { outcome: replaces ? 'replaced' : 'stored', queryId: query.id };
  }
  // The same content, seen later, shows that a month first obtained before it ended was already whole.
  if (obtainedOn > twin.obtainedOn) change(writes, twin, { obtainedOn });
  if (!replaces) return { outcome: 'unchanged', queryId: twin.id };
  ledger.push(...ledger.splice(twinAt, 1));
  change(writes, twin, { arrival, channel, fileName, createdBy, createdAt: now() });
  return { outcome: 'replaced', queryId: twin.id };
}

/**
 * Stores deliveries for one taxpayer, in order, with a receipt for each. `following` are those that
 * the caller will store next. docs/storage.md gives the rules.
 */
export async function storeDeliveries(
  tx: Db,
  subjectId: string,
  deliveries: readonly Delivery[],
  following: readonly Delivery[] = [],
): Promise<Receipt[]> {
  const { workspaceId, ledger } = await lockLedger(tx, subjectId);
  const writes: Writes = { added: [], changed: new Map() };
  const lastPlace = new Map([...deliveries, ...following].map((delivery, place) => [digestOf(delivery), place]));
  const storedOn = today();
  const receipts = deliveries.map((delivery, place) =>
    enter(delivery, delivery.obtainedOn ?? storedOn, ledger, writes, (digest) => (lastPlace.get(digest) ?? -1) > place),
  );
  if (!writes.added.length && !writes.changed.size) return receipts;

  await insertQueries(tx, workspaceId, subjectId, writes.added);
  for (const [id, changes] of writes.changed) await tx.update(queries).set(changes).where(eq(queries.id, id));
  const superseded = deliveries.some(isFetched) ? supersededFetches(ledger).map(({ id }) => id) : [];
  if (superseded.length) await tx.delete(queries).where(inArray(queries.id, superseded));
  const kept = ledger.filter(({ id }) => !superseded.includes(id));
  await settleLedger(tx, subjectId, kept);
  return receipts;
}

export const storeParts = async (tx: Db, subjectId: string, delivery: Delivery): Promise<Receipt> =>
  (await storeDeliveries(tx, subjectId, [delivery]))[0] as Receipt;

type Questions = Partial<Pick<UploadFields, 'replace' | 'answers'>>;

// Small files share a transaction, since each commit waits for the disk; but a long one holds up the embedded database.
const FILES_PER_TRANSACTION = 80;
const BYTES_PER_TRANSACTION = 384 * 1024;

function batchEnd(files: readonly RecordsFile[], from: number): number {
  let [end, bytes] = [from, 0];
  for (; end < files.length && end - from < FILES_PER_TRANSACTION && bytes < BYTES_PER_TRANSACTION; end++)
    for (const { data } of files[end]?.parts ?? []) bytes += data.length;
  return end;
}

/** Stores one taxpayer's files in order, each whole or not at all. It stops early if the taxpayer is deleted meanwhile. */
export async function* storeFiles(
  { db }: Services,
  actor: Actor,
  subjectId: string,
  files: readonly RecordsFile[],
  { replace, answers }: Questions,
): AsyncGenerator<[RecordsFile, Receipt]> {
  const deliveries = files.map(
    ({ fileName, kind, parts, problems, problemCount, obtainedOn, misdatedFrom }): Delivery => ({
      fileName,
      kind,
      parts,
      problems,
      problemCount,
      channel: 'file',
      createdBy: actor.name,
      obtainedOn,
      asks: replace || answers?.[fileName]?.replace ? undefined : misdatedFrom ? 'always' : 'if-fewer',
    }),
  );

  const storeBatch = (from: number, end: number) =>
    db.transaction(async (tx) => {
      const receipts = await storeDeliveries(tx, subjectId, deliveries.slice(from, end), deliveries.slice(end));
      // A Carpeta is dated and gives the whole profile; an F29 gives only a name, which may be an old one.
      for (const { profile, generatedOn } of files.slice(from, end))
        if (Object.keys(profile).length) await fillProfile(tx, subjectId, profile, { onlyEmpty: !generatedOn });
      return receipts;
    });

  for (let from = 0; from < files.length; ) {
    const end = batchEnd(files, from);
    const receipts = await storeBatch(from, end).catch((error) => {
      if (error instanceof Refusal && error.status === 404) return null;
      throw error;
    });
    if (!receipts) return;
    for (const receipt of receipts) yield [files[from++] as RecordsFile, receipt];
  }
}
