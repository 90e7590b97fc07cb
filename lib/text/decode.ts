import { legacyHookDecode } from '@exodus/bytes/encoding.js';
import { detect } from 'chardet';

/** Telling the encoding takes a fifth of a second for each megabyte of `sample`. */
export const decodeText = (bytes: Uint8Array, sample = bytes): string =>
  legacyHookDecode(bytes, detect(sample) ?? undefined);
