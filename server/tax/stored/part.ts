import { createHash } from 'node:crypto';
import { brotliCompressSync, brotliDecompressSync, constants, inflateRawSync } from 'node:zlib';
import type { PartKind } from '../../../lib/domain/books.ts';
import { noAmounts, type PartTotals } from '../records/kind.ts';
import { kindOf } from '../records/kinds.ts';
import type { DocumentsPart, Origin, RecordPart, Sourced } from '../records/parts.ts';
import { readColumns, type StoredColumns, writeColumns } from './columns.ts';

/** docs/storage.md gives the format. Stored values outlive releases: a change takes a new version, read beside this one. */
export const VERSION = 3;
/** Version 2 took any book for a register. Version 1 also has no `itemised` and no table of other taxes. */
const DECOMPRESSORS: Record<number, typeof inflateRawSync> = {
  1: inflateRawSync,
  2: brotliDecompressSync,
  [VERSION]: brotliDecompressSync,
};
const LENGTH_BYTES = 4;
const MIN_CHUNK = 64;

type Header =
  | Exclude<RecordPart, DocumentsPart>
  | (Omit<DocumentsPart, 'documents' | 'itemised'> & StoredColumns & { itemised?: true });

/** A part as the store hands it to the CPU pool. */
export interface StoredPart {
  data: Uint8Array;
  origin: Origin;
}

function withHeader(header: Header, columns: readonly Uint8Array[]): Buffer {
  const json = Buffer.from(JSON.stringify(header));
  const length = Buffer.alloc(LENGTH_BYTES);
  length.writeUInt32LE(json.length);
  return Buffer.concat([length, json, ...columns]);
}

/** The value before compression. Equal parts give equal bytes, which the compressor does not promise. */
function serializePart(part: RecordPart): Uint8Array {
  if (!('documents' in part)) return withHeader(part, []);
  const { kind, book, period, onlyType, unreadableRows, documents } = part;
  const { stored, chunks } = writeColumns(documents);
  const itemised = part.itemised || undefined;
  return withHeader({ kind, book, period, onlyType, unreadableRows, ...stored, itemised }, chunks);
}

function compressPart(serialized: Uint8Array): Uint8Array {
  // As small as DEFLATE's fastest level makes them, in half of its time.
  const params = { [constants.BROTLI_PARAM_QUALITY]: 1, [constants.BROTLI_PARAM_LGWIN]: 18 };
  const compressed = brotliCompressSync(serialized, { params, chunkSize: serialized.length + MIN_CHUNK });
  const data = new Uint8Array(1 + LENGTH_BYTES + compressed.length);
  data[0] = VERSION;
  new DataView(data.buffer).setUint32(1, serialized.length, true);
  data.set(compressed, 1 + LENGTH_BYTES);
  return data;
}

export function decodePart(data: Uint8Array): RecordPart {
  const decompress = DECOMPRESSORS[data[0] ?? 0];
  if (!decompress)
    throw new Error(`Los registros están guardados en el formato ${data[0]}, que esta versión de Sereno no lee.`);
  const size = new DataView(data.buffer, data.byteOffset).getUint32(1, true);
  // With room for the whole result, zlib allocates once and copies nothing.
  const serialized = decompress(data.subarray(1 + LENGTH_BYTES), { chunkSize: size + MIN_CHUNK });
  const columnsAt = LENGTH_BYTES + serialized.readUInt32LE(0);
  const header = JSON.parse(serialized.toString('utf8', LENGTH_BYTES, columnsAt)) as Header;
  if (header.kind === 'payroll') return { ...header, cost: header.cost ?? null };
  if (!('columns' in header)) return header;
  const { kind, book, period, onlyType, unreadableRows, itemised = false } = header;
  const documents = readColumns(header, serialized.subarray(columnsAt));
  return { kind, book, period, onlyType, unreadableRows, itemised, documents };
}

export const decodeStoredParts = (parts: readonly StoredPart[]): Sourced[] =>
  parts.map(({ data, origin }) => Object.assign(decodePart(data), { origin }));

/** An encoded part, with all that a store needs to know without decoding it. */
export interface PackedPart extends PartTotals {
  kind: PartKind;
  digest: string;
  data: Uint8Array;
}

export function packPart(part: RecordPart): PackedPart {
  const serialized = serializePart(part);
  return {
    kind: part.kind,
    book: null,
    period: null,
    onlyType: null,
    documents: 0,
    documentsByType: {},
    filedOn: null,
    suppliers: null,
    ...noAmounts(),
    ...kindOf(part).totals(part),
    digest: createHash('sha256').update(serialized).digest('base64url'),
    data: compressPart(serialized),
  };
}
