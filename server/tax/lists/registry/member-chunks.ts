import { createGunzip } from 'node:zlib';
import { isGzip, isSystemFile, isZip } from '../../formats/bytes.ts';
import { damagedArchive, zipEntries } from '../../formats/zip/zip.ts';

export type Chunks = AsyncIterable<Uint8Array> | Iterable<Uint8Array>;

export interface MemberChunk {
  member: string;
  bytes: Uint8Array;
  last: boolean;
  /** In a ZIP, how much of it has been unpacked. */
  share?: number;
}

/** Small enough that what one piece inflates to stays small too. */
const PIECE_BYTES = 64 * 1024;
const SIGNATURE_BYTES = 4;

async function* pieces(chunks: Chunks): AsyncGenerator<Uint8Array> {
  let head: Uint8Array | null = new Uint8Array(0);
  for await (let chunk of chunks) {
    if (head) {
      chunk = head.length > 0 ? Buffer.concat([head, chunk]) : chunk;
      head = chunk.length < SIGNATURE_BYTES ? chunk : null;
      if (head) continue;
    }
    for (let at = 0; at < chunk.length; at += PIECE_BYTES) yield chunk.subarray(at, at + PIECE_BYTES);
  }
  if (head) yield head;
}

async function* gunzipped(source: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
  const inflater = createGunzip({ chunkSize: PIECE_BYTES });
  const feed = async (): Promise<void> => {
    for await (const bytes of source) await new Promise((resolve) => inflater.write(bytes, resolve));
    inflater.end();
  };
  feed().catch((error) => inflater.destroy(error));
  try {
    yield* inflater;
  } catch (error) {
    throw String((error as { code?: unknown }).code).startsWith('Z_') ? damagedArchive() : error;
  }
}

/** A ZIP's directory is at its end, so it is held whole, though packed. */
async function* unzipped(source: Chunks): AsyncGenerator<MemberChunk> {
  const entries = (await zipEntries(await wholeOf(source))).filter(({ name }) => !isSystemFile(name));
  const total = entries.reduce((sum, { size }) => sum + size, 0);
  let unpacked = 0;
  for (const { name: member, chunks } of entries) {
    for await (const bytes of pieces(chunks())) {
      unpacked += bytes.length;
      yield { member, bytes, last: false, share: unpacked / total };
    }
    yield { member, bytes: new Uint8Array(0), last: true };
  }
}

export async function wholeOf(chunks: Chunks): Promise<Buffer> {
  const all: Uint8Array[] = [];
  for await (const chunk of chunks) all.push(chunk);
  return Buffer.concat(all);
}

/** The unpacked bytes of each file in a ZIP, a gzip or a plain stream, as they come. */
export async function* memberChunks(name: string, chunks: Chunks): AsyncGenerator<MemberChunk> {
  const rest = pieces(chunks);
  const first: Uint8Array = (await rest.next()).value ?? new Uint8Array(0);
  const source = (async function* () {
    yield first;
    yield* rest;
  })();
  try {
    if (isZip(first)) return yield* unzipped(source);
    for await (const bytes of isGzip(first) ? gunzipped(source) : source) yield { member: name, bytes, last: false };
    yield { member: name, bytes: new Uint8Array(0), last: true };
  } finally {
    await rest.return(undefined);
  }
}
