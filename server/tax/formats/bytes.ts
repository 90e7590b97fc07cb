import { isUtf8 } from 'node:buffer';
import { decodeText } from '../../../lib/text/decode.ts';
import { Unreadable } from './problems.ts';

export const asBuffer = (bytes: Uint8Array): Buffer => Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength);

export const startsWith = (bytes: Uint8Array, signature: string): boolean =>
  asBuffer(bytes).toString('latin1', 0, signature.length) === signature;

export const isGzip = (bytes: Uint8Array): boolean => startsWith(bytes, '\x1f\x8b');

export const isZip = (bytes: Uint8Array): boolean => startsWith(bytes, 'PK\x03\x04') || startsWith(bytes, 'PK\x05\x06');

/** Once archives are unpacked, any ZIP is an Office document. The other signature is Excel 97's. */
export const isWorkbook = (bytes: Uint8Array): boolean => isZip(bytes) || startsWith(bytes, '\xd0\xcf\x11\xe0');

/** Viewers accept a PDF whose signature comes a little way in. */
export const isPdf = (bytes: Uint8Array): boolean => /%PDF-\d/.test(asBuffer(bytes).toString('latin1', 0, 1024));

/** What a file manager or Office leaves beside the user's own files. */
export const isSystemFile = (path: string): boolean =>
  path
    .split(/[/\\]/)
    .some((part) => /^(\.(?!\.?$)|~\$|__MACOSX$|thumbs\.db$|desktop\.ini$|Icon\r$)|:Zone\.Identifier$/i.test(part));

const SAMPLE_BYTES = 4096;
const MARK = '\xef\xbb\xbf';

/** The readers scan UTF-8, so a text that already is needs no copy. */
export function toUtf8(bytes: Uint8Array): Buffer {
  if (isUtf8(bytes)) return asBuffer(bytes).subarray(startsWith(bytes, MARK) ? MARK.length : 0);
  try {
    return Buffer.from(decodeText(bytes, bytes.subarray(0, SAMPLE_BYTES)));
  } catch {
    throw new Unreadable(
      'unsupported',
      'no es un texto que se pueda leer. Si es una tabla, guárdala como «CSV UTF-8».',
    );
  }
}
