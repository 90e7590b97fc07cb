import type { UploadFields } from '../../../../lib/contracts/query.ts';
import type { Actor } from '../../../infra/http/api.ts';
import { Refusal } from '../../../infra/refusal.ts';
import type { Services } from '../../../infra/services.ts';
import { fillProfile } from '../../clients/index.ts';
import type { RecordsFile } from './read-upload.ts';
import { type Delivery, type Receipt, storeDeliveries } from './store.ts';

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
