import { z } from 'zod';
import type { RegisterKey } from './calls.ts';
import { SiiFailure } from './failure.ts';
import { documentsOf, type RcvDocument, readEnvelope, type Summary, summaryOf } from './rcv-replies.ts';
import { failureOf, identifier, integer, optionalText, shaped } from './replies.ts';
import type { Sii } from './transport.ts';

export interface RegisterDetail {
  documents: RcvDocument[];
  /** The types too large to list, each as a gzipped CSV whose rows are yet to be counted against `count`. */
  deferred: { type: number; count: number; file: Uint8Array }[];
}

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

export const readSummary = async (sii: Sii, key: RegisterKey): Promise<Summary> =>
  summaryOf(await sii.ask({ name: 'summary', ...key }));

/** The list also holds earlier requests, whose files are out of date. */
async function newestJob(sii: Sii, key: RegisterKey, type: number, start: boolean) {
  const { data } = readEnvelope(await sii.ask({ name: 'deferred', ...key, type, start }), [0, 1]);
  return (shaped(deferredJobs, data) ?? [])
    .filter(({ caPeriodo }) => !caPeriodo || caPeriodo === key.period.replace('-', ''))
    .filter(({ caTipoDoc }) => !Number(caTipoDoc) || Number(caTipoDoc) === type)
    .sort((a, b) => Number(b.caId) - Number(a.caId))[0];
}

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

/** In a month still `open`, documents may arrive between the summary and the detail. */
export const countsAgree = (listed: number, summarised: number, open: boolean): boolean =>
  open ? listed >= summarised : listed === summarised;

/** Every document that the summary announces, or a failure. */
export async function readDetail(sii: Sii, key: RegisterKey, summary: Summary, open: boolean): Promise<RegisterDetail> {
  const counts = new Map<number, number>();
  for (const { type, count, hasDetail } of summary.lines)
    if (hasDetail && count > 0) counts.set(type, (counts.get(type) ?? 0) + count);

  const detail: RegisterDetail = { documents: [], deferred: [] };
  for (const [type, count] of counts) {
    const listed = documentsOf(await sii.ask({ name: 'detail', ...key, type }), key.book, type);
    if (!listed) detail.deferred.push({ type, count, file: await readDeferred(sii, key, type) });
    else if (countsAgree(listed.length, count, open)) detail.documents = detail.documents.concat(listed);
    else throw new SiiFailure('count-mismatch', `type ${type}`);
  }
  return detail;
}

/** The RUTs, without their check digit, whose registers this session may read. */
export async function readAuthorisedBodies(sii: Sii): Promise<number[]> {
  const { code, data } = readEnvelope(await sii.ask({ name: 'authorised' }), [0, 3]);
  const companies = z.array(z.object({ usrEmpRut: integer }));
  return shaped(companies, code === 0 ? data : (data ?? [])).map(({ usrEmpRut }) => usrEmpRut);
}
