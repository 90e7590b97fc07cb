import { randomUUID } from 'node:crypto';
import { open, unlink } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Semaphore } from 'async-mutex';
import type { FastifyRequest } from 'fastify';
import { LRUCache } from 'lru-cache';
import { type UploadFields, uploadFields } from '../../../../lib/contracts/query.ts';
import { UPLOAD_LIMITS, uploadSizeRefusal } from '../../../../lib/domain/upload-limits.ts';
import type { Actor } from '../../../infra/http/api.ts';
import { Refusal } from '../../../infra/refusal.ts';
import type { UploadedFile } from './read-upload.ts';

/** Room for an answer about every entry of an archive. */
const FIELD_BYTES = 8 * 1024 * 1024;

/** A file is cut off here, by its name and with a message, before the parser's own limit is met. */
const MULTIPART_LIMITS = {
  fileSize: UPLOAD_LIMITS.fileBytes * 2,
  fieldSize: FIELD_BYTES,
  fields: 10,
  parts: UPLOAD_LIMITS.archiveEntries,
};

const noFile = () => new Refusal(400, 'no-file', 'No se ha seleccionado un archivo');
const incomplete = () => new Refusal(400, 'invalid-request', 'El archivo llegó incompleto. Súbelo de nuevo.');

const SMALL_FORM_BYTES = 2 * UPLOAD_LIMITS.plainCsvBytes;
const SILENCE_MS = 60_000;

const mebibytes = (bytes: number) => Math.ceil(bytes / 2 ** 20);

/** The large uploads that are in memory at once, in MiB, since a release takes a step for each unit. */
const held = new Semaphore(mebibytes(1.25 * UPLOAD_LIMITS.fileBytes));

/** A workspace's large uploads that may be on disk at once. Its others wait unread. */
const ARRIVING_AT_ONCE = 3;
const arriving = new LRUCache<string, Semaphore>({ max: 10_000, memoMethod: () => new Semaphore(ARRIVING_AT_ONCE) });

interface Upload {
  files: UploadedFile[];
  fields: UploadFields;
  /** Holds all of the files. */
  memory: ArrayBuffer;
}

type Keep = (chunk: Buffer) => unknown;

async function readParts(request: FastifyRequest, keep: Keep) {
  const spans: { name: string; start: number; end: number }[] = [];
  const values: Record<string, string> = {};
  let size = 0;
  for await (const part of request.parts({ limits: MULTIPART_LIMITS })) {
    if (part.type === 'field') {
      const value = typeof part.value === 'string' ? part.value.trim() : JSON.stringify(part.value);
      if (value) values[part.fieldname] = value;
      continue;
    }
    const [name, start] = [part.filename ?? '', size];
    for await (const chunk of part.file as AsyncIterable<Buffer>) {
      const end = size + chunk.length;
      const refusal = uploadSizeRefusal(name, end - start) ?? uploadSizeRefusal('El envío', end);
      if (refusal) throw new Refusal(413, 'too-large', refusal);
      await keep(chunk);
      size = end;
    }
    // A browser sends a file input left empty as a file with neither name nor content.
    if (name || size > start) spans.push({ name: name || 'archivo', start, end: size });
  }
  return { spans, size, values };
}

/** Reads the whole form, since its fields may come before or after the file. */
async function readForm(request: FastifyRequest, keep: Keep) {
  const { socket, destroyed } = request.raw;
  if (destroyed) throw incomplete();
  socket.setTimeout(SILENCE_MS);
  const { spans, size, values } = await readParts(request, keep)
    .catch((error: NodeJS.ErrnoException & { statusCode?: number }) => {
      throw error instanceof Refusal || error.statusCode || error.syscall === 'write' ? error : incomplete();
    })
    .finally(() => socket.setTimeout(0));
  if (!spans.length) throw noFile();
  const fields = uploadFields.safeParse(values);
  if (!fields.success) throw new Refusal(400, 'invalid-request', fields.error.issues[0]?.message ?? '');
  const uploadIn = (room: Uint8Array<ArrayBuffer>): Upload => ({
    files: spans.map(({ name, start, end }) => ({ name, bytes: room.subarray(start, end) })),
    fields: fields.data,
    memory: room.buffer,
  });
  return { size, uploadIn };
}

/** A large upload waits on disk until it is whole, so that a slow sender holds no memory that others need. */
async function throughDisk<Result>(request: FastifyRequest, use: (upload: Upload) => Promise<Result>): Promise<Result> {
  const path = join(tmpdir(), `sereno-${randomUUID()}`);
  const file = await open(path, 'wx+', 0o600);
  try {
    // With no name, not even a crash leaves a client's file behind.
    await unlink(path);
    const { size, uploadIn } = await readForm(request, (chunk) => file.appendFile(chunk));
    return await held.runExclusive(
      async () => {
        const room = new Uint8Array(size);
        if ((await file.read(room, 0, size, 0)).bytesRead < size) throw incomplete();
        return use(uploadIn(room));
      },
      mebibytes(size + 1),
    );
  } finally {
    await file.close();
  }
}

/** Takes in an upload, and keeps its room in memory until `use` is done. */
export async function withUpload<Result>(
  request: FastifyRequest & { user: Actor },
  use: (upload: Upload) => Promise<Result>,
): Promise<Result> {
  if (!request.isMultipart()) throw noFile();
  if (!(Number(request.headers['content-length']) <= SMALL_FORM_BYTES))
    return arriving.memo(request.user.workspaceId).runExclusive(() => throughDisk(request, use));
  const chunks: Buffer[] = [];
  const { uploadIn } = await readForm(request, (chunk) => chunks.push(chunk));
  return use(uploadIn(new Uint8Array(Buffer.concat(chunks))));
}
