import { isUtf8 } from 'node:buffer';
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { asBuffer, startsWith } from '../zip/signatures.ts';

const MARK = '\xef\xbb\xbf';

/** Decodes as a browser does: by the byte order mark, else as Windows-1252. What is already UTF-8 is not copied. */
export const toUtf8 = (bytes: Uint8Array): Buffer =>
  isUtf8(bytes)
    ? asBuffer(bytes).subarray(startsWith(bytes, MARK) ? MARK.length : 0)
    : Buffer.from(legacyHookDecode(bytes, 'windows-1252'));
