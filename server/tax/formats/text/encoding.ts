import { isUtf8 } from 'node:buffer';
import { asBuffer, startsWith } from '../zip/signatures.ts';
import { DOS_850, MAC_ROMAN, WINDOWS_1252 } from './code-pages.ts';

const SPANISH_LETTERS = 'áéíóúüñÁÉÍÓÚÜÑ';
const SAMPLE_BYTES = 256 * 1024;
const UTF8_BOM = '\xef\xbb\xbf';
/** The second byte of each accented Spanish letter in UTF-8, whose first is 0xC3. */
const SECOND_BYTES = [...SPANISH_LETTERS].map((letter) => Buffer.from(letter)[1] ?? 0);
const MISREAD_LETTERS = new Map<string, string>(
  [...SPANISH_LETTERS].flatMap((letter, index) => {
    const byte = SECOND_BYTES[index] ?? 0;
    return [WINDOWS_1252[byte - 128], String.fromCharCode(byte)].map((second) => [`Ã${second}`, letter] as const);
  }),
);

const decodeWith = (page: string, bytes: Uint8Array): string =>
  asBuffer(bytes)
    .toString('latin1')
    .replace(/[\x80-\xff]/g, (byte) => page[byte.charCodeAt(0) - 128] ?? byte);

export const decodeDos = (bytes: Uint8Array): string => decodeWith(DOS_850, bytes);

/** Windows-1252, unless another page makes clearly better Spanish of the bytes. */
function likeliestCodePage(bytes: Uint8Array): string {
  const high = bytes.subarray(0, SAMPLE_BYTES).filter((byte) => byte > 127);
  const letters = (page: string): number =>
    high.filter((byte) => SPANISH_LETTERS.includes(page[byte - 128] ?? '?')).length;
  const rival = letters(DOS_850) >= letters(MAC_ROMAN) ? DOS_850 : MAC_ROMAN;
  // A no-break space, a dash or a curly quote of Windows is an accented letter elsewhere, but stands outside a word.
  const insideWord = /[A-Za-z][\x80-\x91\x93-\x9f\xa1-\xa5\xb5\xd6\xe0\xe7\xea\xee\xf2][A-Za-z]/;
  const sample = asBuffer(bytes).toString('latin1', 0, SAMPLE_BYTES);
  return letters(rival) > 2 * letters(WINDOWS_1252) && insideWord.test(sample) ? rival : WINDOWS_1252;
}

/** Lines are judged one by one, since files get pasted together from several sources. */
function fromCodePage(bytes: Buffer): Buffer {
  const page = likeliestCodePage(bytes);
  const widths = [...page].map((letter) => Buffer.from(letter));
  let room = bytes.length;
  for (let at = 0; at < bytes.length; at++) if ((bytes[at] as number) > 127) room += 2;
  const text = Buffer.alloc(room);
  let written = 0;
  for (let start = 0; start < bytes.length; ) {
    const end = bytes.indexOf(10, start) + 1 || bytes.length;
    const sound = isUtf8(bytes.subarray(start, end));
    for (; start < end; start++) {
      const byte = bytes[start] as number;
      if (byte < 128 || sound) text[written++] = byte;
      else for (const part of widths[byte - 128] as Buffer) text[written++] = part;
    }
  }
  return text.subarray(0, written);
}

export function utf16Order(bytes: Uint8Array): 'utf-16le' | 'utf-16be' | null {
  if (startsWith(bytes, '\xff\xfe')) return 'utf-16le';
  if (startsWith(bytes, '\xfe\xff')) return 'utf-16be';
  const head = bytes.subarray(0, 64);
  const zeros = (parity: number): number => head.filter((byte, at) => byte === 0 && at % 2 === parity).length;
  if (head.length < 8) return null;
  if (zeros(1) > head.length * 0.4 && zeros(0) === 0) return 'utf-16le';
  return zeros(0) > head.length * 0.4 && zeros(1) === 0 ? 'utf-16be' : null;
}

/** Mends UTF-8 that was once opened as Windows-1252 (`ViÃ±a`), and joins accents that stand apart from their letter. */
function mended(text: Buffer): Buffer {
  const combiningAccent = 0xcc;
  const secondByteOfATilde = 0x83;
  if (!text.includes(combiningAccent) && !text.includes(secondByteOfATilde)) return text;
  const letters = text.toString().replace(/Ã./gs, (pair) => MISREAD_LETTERS.get(pair) ?? pair);
  return Buffer.from(letters.normalize());
}

/** Text in any common encoding, as UTF-8 with no byte order mark. Sound UTF-8 is not copied. */
export function toUtf8(bytes: Uint8Array): Buffer {
  const order = utf16Order(bytes);
  let text = order ? Buffer.from(new TextDecoder(order).decode(bytes)) : asBuffer(bytes);
  for (const mark of [UTF8_BOM, Buffer.from(UTF8_BOM).toString('latin1')])
    while (startsWith(text, mark)) text = text.subarray(mark.length);
  return mended(isUtf8(text) ? text : fromCodePage(text));
}
