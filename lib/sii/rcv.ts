import { z } from 'zod';
import type { RcvBook, RegisterKey } from './calls.ts';
import { orOwnFailure, SiiFailure } from './failure.ts';
import { documentsOf, exportOf, type RcvDocument, readEnvelope, type Summary, summaryOf } from './rcv-replies.ts';
import { failureOf, identifier, integer, optionalText, type Read, shaped } from './replies.ts';
import type { Sii } from './transport.ts';

/** About five minutes in all. */
const POLL_WAITS_MS = [250, 500, 1000, 2000, 4000, 8000, ...Array<number>(19).fill(15_000)];

const deferredJobs = z
  .array(
    z.object({
      caId: identifier,
      caEstado: z.string(),
      caIdBLOB: optionalText,
      caPeriodo: optionalText,
      caTipoDoc: optionalText,
    }),
  )
  .nullish();

/** The list also holds earlier requests, whose files are out of date. */
async function newestJob(sii: Sii, key: RegisterKey, type: number, start: boolean) {
  const { data } = readEnvelope(await sii.ask({ name: 'deferred', ...key, type, start }), [0, 1]);
  return (shaped(deferredJobs, data) ?? [])
    .filter(({ caPeriodo }) => !caPeriodo || caPeriodo === key.period.replace('-', ''))
    .filter(({ caTipoDoc }) => !Number(caTipoDoc) || Number(caTipoDoc) === type)
    .sort((a, b) => Number(b.caId) - Number(a.caId))[0];
}

/** One type of a book too large to send, as a gzipped CSV. */
async function readDeferred(sii: Sii, key: RegisterKey, type: number): Promise<Uint8Array> {
  await newestJob(sii, key, type, true);
  for (const waitMs of POLL_WAITS_MS) {
    await sii.wait(waitMs);
    const job = await newestJob(sii, key, type, false);
    const state = job?.caEstado.trim() ?? 'CREADO';
    if (!['CREADO', 'EN PROCESO', 'TERMINADO'].includes(state)) throw new SiiFailure('deferred', 'caEstado');
    if (!job || state !== 'TERMINADO') continue;
    if (!job.caIdBLOB || /^(SIN-BLOB|\.+)$/.test(job.caIdBLOB)) throw new SiiFailure('deferred', 'caIdBLOB');
    const reply = await sii.ask({ name: 'deferred-file', rut: key.rut, id: job.caId, blob: job.caIdBLOB });
    if ('bytes' in reply) return reply.bytes;
    throw failureOf(reply, 'not a file');
  }
  throw new SiiFailure('deferred', 'still in progress');
}

/** How many documents the summary announces of each type that has a detail. */
export type Counts = Map<number, number>;

interface Detail {
  /** From the calls that list one type. They alone carry the SII's mark on an issuer, and they lack tax codes. */
  documents: RcvDocument[];
  /** The SII's own CSVs, whose rows are yet to be counted. A deferred one holds a single type. */
  files: { onlyType: number | null; counts: Counts; bytes: Uint8Array }[];
}

export interface RegisterReading extends Detail {
  kind: 'register';
  book: RcvBook;
  summary: Summary;
}

/** In a month still `open`, documents may arrive between the summary and the detail. */
export const countsAgree = (listed: number, summarised: number, open: boolean): boolean =>
  open ? listed >= summarised : listed === summarised;

async function readSummary(sii: Sii, key: RegisterKey): Promise<Summary> {
  const summary = summaryOf(await sii.ask({ name: 'summary', ...key }));
  if (summary) return summary;
  const lines = exportOf(await sii.ask({ name: 'export', ...key }));
  if (!lines || lines.length > 1) throw new SiiFailure('unconfirmed-empty', 'data: null');
  return { lines: [], fingerprint: '', hasMarkedIssuer: null };
}

/** The SII escapes nothing, so a name with a `;` shifts its row. A row with no number continues the one before. */
function isWhole([heading = '', ...lines]: string[], counts: Counts, open: boolean): boolean {
  if (!/^\W*Nro;Tipo Doc;/i.test(heading)) return false;
  const folioAt = heading.split(';').indexOf('Folio');
  const listed: Counts = new Map();
  for (const line of lines) {
    const cells = line.split(';', folioAt + 1);
    if (!/^\s*\d+\s*$/.test(cells[folioAt] ?? '')) return false;
    if (cells[0]?.trim()) listed.set(Number(cells[1]), (listed.get(Number(cells[1])) ?? 0) + 1);
  }
  return [...counts].every(([type, count]) => countsAgree(listed.get(type) ?? 0, count, open));
}

/** The book in one call or, if too large, each type by the deferred route. Null if that call gave neither. */
async function readFiles(sii: Sii, key: RegisterKey, counts: Counts, open: boolean): Promise<Detail['files'] | null> {
  const lines = await orOwnFailure(sii.ask({ name: 'export', ...key }).then(exportOf));
  if (lines instanceof SiiFailure) {
    if (lines.kind === 'unexpected' || lines.kind === 'unavailable') return null;
    throw lines;
  }
  // The summary has documents, so no rows and no error is the SII withholding them.
  if (lines && lines.length > 1) {
    const bytes = new TextEncoder().encode(`${lines.map((line) => line.trimEnd()).join('\n')}\n`);
    return isWhole(lines, counts, open) ? [{ onlyType: null, counts, bytes }] : null;
  }
  const files = [];
  for (const [type, count] of counts) files.push(await deferredFile(sii, key, type, count));
  return files;
}

const deferredFile = async (sii: Sii, key: RegisterKey, type: number, count: number) => ({
  onlyType: type,
  counts: new Map([[type, count]]),
  bytes: await readDeferred(sii, key, type),
});

const listType = async (sii: Sii, key: RegisterKey, type: number) =>
  documentsOf(await sii.ask({ name: 'detail', ...key, type }), key.book, type);

/** A call for each type, where the Export call fails. */
async function readByType(sii: Sii, key: RegisterKey, counts: Counts, open: boolean): Promise<Detail> {
  const detail: Detail = { documents: [], files: [] };
  for (const [type, count] of counts) {
    const listed = await listType(sii, key, type);
    if (!listed) detail.files.push(await deferredFile(sii, key, type, count));
    else if (countsAgree(listed.length, count, open)) detail.documents = detail.documents.concat(listed);
    else throw new SiiFailure('count-mismatch', `type ${type}`);
  }
  return detail;
}

/** For their marks alone. A type that cannot be listed leaves its marks unknown. */
async function readMarks(sii: Sii, key: RegisterKey, counts: Counts): Promise<RcvDocument[]> {
  const lists = [];
  for (const type of counts.keys()) lists.push(await orOwnFailure(listType(sii, key, type)));
  return lists.flatMap((list) => (Array.isArray(list) ? list : []));
}

/** Every document that the summary announces, or a failure. */
async function readDetail(sii: Sii, key: RegisterKey, summary: Summary, open: boolean): Promise<Detail> {
  const counts: Counts = new Map();
  for (const { type, count, hasDetail } of summary.lines)
    if (hasDetail && count > 0) counts.set(type, (counts.get(type) ?? 0) + count);
  if (counts.size === 0) return { documents: [], files: [] };

  const files = await readFiles(sii, key, counts, open);
  if (!files) return readByType(sii, key, counts, open);
  const mayBeMarked = key.book === 'purchases' && summary.hasMarkedIssuer !== false;
  return { files, documents: mayBeMarked ? await readMarks(sii, key, counts) : [] };
}

export const registerReader =
  (book: RcvBook): Read<RegisterReading> =>
  async (sii, { rut, period, open }, known) => {
    const key = { rut, period, book };
    const summary = await readSummary(sii, key);
    const { fingerprint } = summary;
    if (fingerprint === known) return { kind: 'unchanged', fingerprint };
    return { kind: 'register', fingerprint, book, summary, ...(await readDetail(sii, key, summary, open)) };
  };

/** The RUTs, without their check digit, whose registers this session may read. */
export async function readAuthorisedBodies(sii: Sii): Promise<number[]> {
  const { code, data } = readEnvelope(await sii.ask({ name: 'authorised' }), [0, 3]);
  const companies = z.array(z.object({ usrEmpRut: integer }));
  return shaped(companies, code === 0 ? data : (data ?? [])).map(({ usrEmpRut }) => usrEmpRut);
}
