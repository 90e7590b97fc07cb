import { constants, inflateSync } from 'node:zlib';
import { UPLOAD_LIMITS } from '../../../../lib/domain/upload-limits.ts';
import { pastLimit, tooLargeUnpacked } from '../zip/inflate.ts';
import { asBuffer } from '../zip/signatures.ts';

const KEYWORD = 'stream';

/** RFC 1950: method 8, and a header that is a multiple of 31. */
const isZlib = (bytes: Buffer): boolean =>
  bytes.length > 2 && (bytes.readUInt16BE(0) & 0x0f00) === 0x0800 && bytes.readUInt16BE(0) % 31 === 0;

/** PDF.js inflates a stream whole, however large, so their sizes are tried first. */
export function refuseIfInflatesTooFar(bytes: Uint8Array): void {
  const pdf = asBuffer(bytes);
  let room: number = UPLOAD_LIMITS.unpackedDocumentBytes;
  for (let at = pdf.indexOf(KEYWORD); at >= 0; at = pdf.indexOf(KEYWORD, at + 1)) {
    const start = at + KEYWORD.length + (pdf[at + KEYWORD.length] === 13 ? 2 : 1);
    try {
      for (let data = pdf.subarray(start); isZlib(data); room -= data.length)
        data = inflateSync(data, { maxOutputLength: room + 1, finishFlush: constants.Z_SYNC_FLUSH });
    } catch (error) {
      // Whether any other fault matters is for PDF.js to say.
      if (pastLimit(error)) room = -1;
    }
    if (room < 0) throw tooLargeUnpacked(UPLOAD_LIMITS.unpackedDocumentBytes);
  }
}
