import { isUtf8 } from 'node:buffer';
import { crc32, gunzipSync, inflateRawSync } from 'node:zlib';
import type { Entry, ZipFile } from 'yauzl';
import type { CalendarDate } from '../../../../lib/domain/calendar-date.ts';
import { formatInteger } from '../../../../lib/domain/pesos.ts';
import { UPLOAD_LIMITS } from '../../../../lib/domain/upload-limits.ts';
import { asBuffer } from '../bytes.ts';
import { Unreadable } from '../problems.ts';
import { readDate } from '../table/dates.ts';

export const damagedArchive = (): Unreadable =>
  new Unreadable('damaged', 'es un archivo comprimido dañado o incompleto. Descárgalo o comprímelo de nuevo.');

export const tooLargeUnpacked = (limit: number): Unreadable =>
  new Unreadable('too-large', `supera el máximo de ${limit / 2 ** 20} MB una vez descomprimido. Divídelo en partes.`);

const pastLimit = (error: unknown): boolean => (error as { code?: string }).code === 'ERR_BUFFER_TOO_LARGE';

/** Output past the declared size is a lie about it, and stops there. */
function inflate(bytes: Uint8Array, declaredSize: number): Uint8Array {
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

/** Both ways of reading verify the size and the CRC. */
export interface ZipEntry {
  name: string;
  size: number;
  /** Among all the entries of the directory. */
  index: number;
  modifiedOn: CalendarDate | null;
  /** Whole. A stream for each of a firm's small files would cost five times as much. */
  read(): Promise<Uint8Array>;
  chunks(): AsyncGenerator<Uint8Array>;
}

const NAME_IS_UTF8 = 0x800;

export const tooManyEntries = (): Unreadable =>
  new Unreadable(
    'too-large',
    `trae más de ${formatInteger(UPLOAD_LIMITS.archiveEntries)} archivos. Divídelo en varios ZIP.`,
  );

function faultOf(entry: Entry): Unreadable {
  if (entry.isEncrypted())
    return new Unreadable('unsupported', 'está protegido con contraseña. Comprímelo de nuevo sin ella.');
  return entry.canDecodeFileData()
    ? damagedArchive()
    : new Unreadable('unsupported', 'usa una compresión poco común. Comprímelo de nuevo como ZIP normal.');
}

function contentOf(bytes: Uint8Array, zip: ZipFile, entry: Entry): Pick<ZipEntry, 'size' | 'read' | 'chunks'> {
  const size = entry.uncompressedSize;
  return {
    size,
    async read() {
      const header = await zip.readLocalFileHeaderPromise(entry, { minimal: true }).catch(() => null);
      if (!header || !entry.canDecodeFileData()) throw faultOf(entry);
      const packed = bytes.subarray(header.fileDataStart, header.fileDataStart + entry.compressedSize);
      const whole = entry.isCompressed() ? inflate(packed, size) : packed;
      if (whole.length !== size || (size > 0 && crc32(whole) !== entry.crc32)) throw faultOf(entry);
      return whole;
    },
    async *chunks() {
      let crc = 0;
      try {
        for await (const chunk of await zip.openReadStreamPromise(entry)) {
          crc = crc32(chunk, crc);
          yield chunk;
        }
      } catch {
        throw faultOf(entry);
      }
      if (crc !== entry.crc32) throw faultOf(entry);
    },
  };
}

/** An MS-DOS date, on the clock of whoever made the archive. */
const dayOf = (packed: number): CalendarDate | null =>
  readDate(`${1980 + (packed >> 9)}-${(packed >> 5) & 15}-${packed & 31}`);

/** The files of a ZIP, without its folders. Nothing is unpacked yet. */
export async function zipEntries(bytes: Uint8Array): Promise<ZipEntry[]> {
  const { default: yauzl } = await import('yauzl');
  const entries: ZipEntry[] = [];
  try {
    // Names are only shown, never opened, so the library need not refuse those that lead out of a folder.
    const zip = await yauzl.fromBufferPromise(asBuffer(bytes), { decodeStrings: false });
    if (zip.entryCount > UPLOAD_LIMITS.archiveEntries) throw tooManyEntries();
    let index = -1;
    for await (const entry of zip.eachEntry()) {
      index++;
      // macOS writes UTF-8 without saying so.
      const flags = isUtf8(entry.fileNameRaw) ? NAME_IS_UTF8 : 0;
      const name = yauzl.getFileNameLowLevel(flags, entry.fileNameRaw, entry.extraFields, false);
      if (!name.endsWith('/'))
        entries.push({
          name: name.replaceAll('\0', '').normalize(),
          index,
          modifiedOn: dayOf(entry.lastModFileDate),
          ...contentOf(bytes, zip, entry),
        });
    }
  } catch (error) {
    throw error instanceof Unreadable ? error : damagedArchive();
  }
  return entries;
}

/** XLSX, DOCX and OpenDocument files are ZIPs too. */
export const isOfficeDocument = (entries: readonly ZipEntry[]): boolean =>
  entries.some(({ name }) => ['[Content_Types].xml', 'xl/workbook.xml', 'META-INF/manifest.xml'].includes(name));
