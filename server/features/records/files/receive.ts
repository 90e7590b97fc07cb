import { Semaphore } from 'async-mutex';
import type { FastifyRequest } from 'fastify';
import { type UploadFields, uploadFields } from '../../../../lib/contracts/query.ts';
import { UPLOAD_LIMITS, uploadSizeRefusal } from '../../../../lib/domain/upload-limits.ts';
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

/** Room for a form's fields and boundaries beside its files. */
const MOST_FORM_BYTES = UPLOAD_LIMITS.fileBytes + FIELD_BYTES;
const SMALL_FORM_BYTES = 2 * UPLOAD_LIMITS.plainCsvBytes;
/** Others may be waiting for the turn of a sender that went silent. */
const SILENCE_MS = 60_000;

const mebibytes = (bytes: number) => Math.ceil(bytes / 2 ** 20);

/** The large uploads that are held at once, in MiB, since a release takes a step for each unit. Others wait unread. */
const held = new Semaphore(mebibytes(1.25 * UPLOAD_LIMITS.fileBytes));

interface Upload {
  files: UploadedFile[];
  fields: UploadFields;
  /** Holds all of the files. */
  memory: ArrayBuffer;
}

async function readParts(request: FastifyRequest, room: Uint8Array) {
  const files: UploadedFile[] = [];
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
      room.set(chunk, size);
      size = end;
    }
    // A browser sends a file input left empty as a file with neither name nor content.
    if (name || size > start) files.push({ name: name || 'archivo', bytes: room.subarray(start, size) });
  }
  return { files, values };
}

/** Reads the whole form, since its fields may come before or after the file. */
async function readForm(request: FastifyRequest, length: number): Promise<Upload> {
  const { socket } = request.raw;
  const memory = new ArrayBuffer(length);
  socket.setTimeout(SILENCE_MS);
  const { files, values } = await readParts(request, new Uint8Array(memory))
    .catch((error: Error & { statusCode?: number }) => {
      throw error instanceof Refusal || error.statusCode ? error : incomplete();
    })
    .finally(() => socket.setTimeout(0));
  if (!files.length) throw noFile();
  const fields = uploadFields.safeParse(values);
  if (!fields.success) throw new Refusal(400, 'invalid-request', fields.error.issues[0]?.message ?? '');
  return { files, fields: fields.data, memory };
}

/** Takes in an upload when there is room for it, and keeps that room until `use` is done. */
export async function withUpload<Result>(
  request: FastifyRequest,
  use: (upload: Upload) => Promise<Result>,
): Promise<Result> {
  if (!request.isMultipart()) throw noFile();
  const length = Math.min(Number(request.headers['content-length'] ?? MOST_FORM_BYTES), MOST_FORM_BYTES);
  const receive = async () => {
    if (request.raw.destroyed) throw incomplete();
    return use(await readForm(request, length));
  };
  return length > SMALL_FORM_BYTES ? held.runExclusive(receive, mebibytes(length)) : receive();
}
