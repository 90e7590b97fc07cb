import { isUtf8 } from 'node:buffer';
import { crc32 } from 'node:zlib';
import { formatInteger } from '../../../../lib/domain/pesos.ts';
import { UPLOAD_LIMITS } from '../../../../lib/domain/upload-limits.ts';
import { decodeDos } from '../text/encoding.ts';
import { Unreadable } from '../unreadable.ts';
import { damagedArchive, inflate } from './inflate.ts';
import { asBuffer } from './signatures.ts';

// Offsets are those of PKWARE's APPNOTE 4.3. The libraries at hand either trust declared sizes or skip the CRC.

export interface ZipEntry {
  name: string;
  size: number;
  /** Verifies size and CRC. */
  read(): Uint8Array;
}

const END_OF_DIRECTORY = Buffer.from('PK\x05\x06', 'latin1');
const ZIP64_LOCATOR = 0x07064b50;
const DIRECTORY_ENTRY = 0x02014b50;
const IN_ZIP64 = 0xffffffff;
const STORED = 0;
const DEFLATED = 8;

export const tooManyEntries = (): Unreadable =>
  new Unreadable(
    'too-large',
    `trae más de ${formatInteger(UPLOAD_LIMITS.archiveEntries)} archivos. Divídelo en varios ZIP.`,
  );

function locateDirectory(zip: Buffer): { count: number; offset: number } {
  const end = zip.lastIndexOf(END_OF_DIRECTORY);
  if (end < 0) throw damagedArchive();
  if (end < 20 || zip.readUInt32LE(end - 20) !== ZIP64_LOCATOR)
    return { count: zip.readUInt16LE(end + 10), offset: zip.readUInt32LE(end + 16) };
  const end64 = Number(zip.readBigUInt64LE(end - 12));
  return { count: Number(zip.readBigUInt64LE(end64 + 32)), offset: Number(zip.readBigUInt64LE(end64 + 48)) };
}

/** Fields that overflow 32 bits follow one another in the extra field with id 1. */
function widen(fields: number[], extra: Buffer): number[] {
  if (!fields.includes(IN_ZIP64)) return fields;
  let at = 0;
  while (extra.readUInt16LE(at) !== 1) at += 4 + extra.readUInt16LE(at + 2);
  let wide = 0;
  return fields.map((field) => (field === IN_ZIP64 ? Number(extra.readBigUInt64LE(at + 4 + 8 * wide++)) : field));
}

function entryAt(zip: Buffer, at: number): ZipEntry & { next: number } {
  if (zip.readUInt32LE(at) !== DIRECTORY_ENTRY) throw damagedArchive();
  const nameEnd = at + 46 + zip.readUInt16LE(at + 28);
  const extraEnd = nameEnd + zip.readUInt16LE(at + 30);
  const rawName = zip.subarray(at + 46, nameEnd);
  const [size = 0, packedSize = 0, header = 0] = widen(
    [24, 20, 42].map((field) => zip.readUInt32LE(at + field)),
    zip.subarray(nameEnd, extraEnd),
  );
  const start = header + 30 + zip.readUInt16LE(header + 26) + zip.readUInt16LE(header + 28);
  const method = zip.readUInt16LE(at + 10);
  return {
    name: (isUtf8(rawName) ? rawName.toString() : decodeDos(rawName))
      .replaceAll('\\', '/')
      .replaceAll('\0', '')
      .normalize(),
    size,
    next: extraEnd + zip.readUInt16LE(at + 32),
    read() {
      if (zip.readUInt16LE(at + 8) & 1)
        throw new Unreadable('unsupported', 'está protegido con contraseña. Comprímelo de nuevo sin ella.');
      if (method !== STORED && method !== DEFLATED)
        throw new Unreadable('unsupported', 'usa una compresión poco común. Comprímelo de nuevo como ZIP normal.');
      const packed = zip.subarray(start, start + packedSize);
      const bytes = method === STORED ? packed : inflate(packed, size);
      if (bytes.length !== size || (size > 0 && crc32(bytes) !== zip.readUInt32LE(at + 16))) throw damagedArchive();
      return bytes;
    },
  };
}

/** The files of a ZIP, without its folders. Nothing is unpacked yet. */
export function zipEntries(bytes: Uint8Array): ZipEntry[] {
  const zip = asBuffer(bytes);
  try {
    const { count, offset } = locateDirectory(zip);
    if (count > UPLOAD_LIMITS.archiveEntries) throw tooManyEntries();
    const entries: ZipEntry[] = [];
    for (let at = offset; entries.length < count; ) {
      const entry = entryAt(zip, at);
      entries.push(entry);
      at = entry.next;
    }
    return entries.filter((entry) => !entry.name.endsWith('/'));
  } catch (error) {
    throw error instanceof RangeError ? damagedArchive() : error;
  }
}

/** XLSX, DOCX and OpenDocument files are ZIPs too. */
export const isOfficeDocument = (entries: readonly ZipEntry[]): boolean =>
  entries.some(({ name }) => ['[Content_Types].xml', 'xl/workbook.xml', 'META-INF/manifest.xml'].includes(name));
