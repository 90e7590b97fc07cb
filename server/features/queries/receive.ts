import type { MultipartFile } from '@fastify/multipart';
import type { FastifyRequest } from 'fastify';
import { type UploadFields, uploadFields } from '../../../lib/contracts/query.ts';
import { UPLOAD_LIMITS, uploadSizeRefusal } from '../../../lib/domain/upload-limits.ts';
import { Refusal } from '../../infra/refusal.ts';
import type { UploadedFile } from './read-upload.ts';

/** Room for an answer about every entry of an archive. */
const FIELD_BYTES = 8 * 1024 * 1024;

/** A file is cut off here, by its name and with a message, before the parser's own limit is met. */
export const MULTIPART_LIMITS = {
  fileSize: UPLOAD_LIMITS.fileBytes * 2,
  fieldSize: FIELD_BYTES,
  fields: 10,
  parts: UPLOAD_LIMITS.archiveEntries,
};

const noFile = () => new Refusal(400, 'no-file', 'No se ha seleccionado un archivo');

/** Into shared memory, which the CPU pool reads without a copy. */
async function readFile({ file, filename }: MultipartFile, bytesBefore: number): Promise<Uint8Array> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of file as AsyncIterable<Buffer>) {
    size += chunk.length;
    const refusal = uploadSizeRefusal(filename, size) ?? uploadSizeRefusal('El envío', bytesBefore + size);
    if (refusal) throw new Refusal(413, 'too-large', refusal);
    chunks.push(chunk);
  }
  const bytes = new Uint8Array(new SharedArrayBuffer(size));
  let at = 0;
  for (const chunk of chunks) {
    bytes.set(chunk, at);
    at += chunk.length;
  }
  return bytes;
}

async function readParts(request: FastifyRequest): Promise<{ files: UploadedFile[]; values: Record<string, string> }> {
  const files: UploadedFile[] = [];
  const values: Record<string, string> = {};
  let size = 0;
  for await (const part of request.parts()) {
    if (part.type === 'field') {
      const value = typeof part.value === 'string' ? part.value.trim() : JSON.stringify(part.value);
      if (value) values[part.fieldname] = value;
      continue;
    }
    const filename = part.filename ?? '';
    const bytes = await readFile({ ...part, filename }, size);
    size += bytes.length;
    // A browser sends a file input left empty as a file with neither name nor content.
    if (filename || bytes.length) files.push({ name: filename || 'archivo', bytes });
  }
  return { files, values };
}

/** Reads the whole form, since its fields may come before or after the file. */
export async function receiveUpload(request: FastifyRequest): Promise<{ files: UploadedFile[]; fields: UploadFields }> {
  if (!request.isMultipart()) throw noFile();
  const { files, values } = await readParts(request).catch((error: Error & { statusCode?: number }) => {
    // A client that is still sending reads no reply until the rest has been taken.
    request.raw.unpipe().resume();
    if (error instanceof Refusal || error.statusCode) throw error;
    throw new Refusal(400, 'invalid-request', 'El archivo llegó incompleto. Súbelo de nuevo.');
  });
  if (!files.length) throw noFile();
  const fields = uploadFields.safeParse(values);
  if (!fields.success) throw new Refusal(400, 'invalid-request', fields.error.issues[0]?.message ?? '');
  return { files, fields: fields.data };
}
