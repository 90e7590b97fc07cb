import { z } from 'zod';
import type { RegisterKey } from './calls.ts';
import { SiiFailure } from './failure.ts';
import { readEnvelope } from './rcv-replies.ts';
import { failureOf, identifier, optionalText, shaped } from './replies.ts';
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
export async function readDeferred(sii: Sii, key: RegisterKey, type: number): Promise<Uint8Array> {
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
