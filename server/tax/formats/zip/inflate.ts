import { gunzipSync, inflateRawSync } from 'node:zlib';
import { UPLOAD_LIMITS } from '../../../../lib/domain/upload-limits.ts';
import { Unreadable } from '../unreadable.ts';

export const damagedArchive = (): Unreadable =>
  new Unreadable('damaged', 'es un archivo comprimido dañado o incompleto. Descárgalo o comprímelo de nuevo.');

export const tooLargeUnpacked = (limit: number): Unreadable =>
  new Unreadable('too-large', `supera el máximo de ${limit / 2 ** 20} MB una vez descomprimido. Divídelo en partes.`);

const pastLimit = (error: unknown): boolean => (error as { code?: string }).code === 'ERR_BUFFER_TOO_LARGE';

/** Output past the declared size is a lie about it, and stops there. */
export function inflate(bytes: Uint8Array, declaredSize: number): Uint8Array {
  try {
    return inflateRawSync(bytes, { maxOutputLength: declaredSize + 1, chunkSize: Math.max(64, declaredSize + 1) });
  } catch {
    throw damagedArchive();
  }
}

export function gunzip(bytes: Uint8Array): Uint8Array {
  try {
    return gunzipSync(bytes, { maxOutputLength: UPLOAD_LIMITS.unpackedFileBytes, chunkSize: 256 * 1024 });
  } catch (error) {
    throw pastLimit(error) ? tooLargeUnpacked(UPLOAD_LIMITS.unpackedFileBytes) : damagedArchive();
  }
}
