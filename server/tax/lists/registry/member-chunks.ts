import { createGunzip } from 'node:zlib';
import type { FlateError } from 'fflate';
import { Unreadable } from '../../formats/unreadable.ts';
import { damagedArchive } from '../../formats/zip/inflate.ts';
import { isGzip, isSystemFile, isZip } from '../../formats/zip/signatures.ts';

export type Chunks = AsyncIterable<Uint8Array> | Iterable<Uint8Array>;

export interface MemberChunk {
  member: string;
  bytes: Uint8Array;
  last: boolean;
}

/** Small enough that what one piece inflates to stays small too. */
const PIECE_BYTES = 64 * 1024;
const SIGNATURE_BYTES = 4;
/** The end of a ZIP's directory, which has 22 bytes and then a comment. */
const END_OF_ZIP = 'PK\x05\x06';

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

async function* unzipped(source: AsyncIterable<Uint8Array>): AsyncGenerator<MemberChunk> {
  const { Unzip, UnzipInflate } = await import('fflate');
  const ready: MemberChunk[] = [];
  let open = 0;
  let tail = Buffer.alloc(0);
  const zip = new Unzip((file) => {
    const wanted = !isSystemFile(file.name);
    let size = 0;
    open++;
    file.ondata = (error: FlateError | null, bytes, last) => {
      if (error) throw error;
      size += bytes.length;
      if (last && size !== (file.originalSize ?? size)) throw damagedArchive();
      if (last) open--;
      if (wanted) ready.push({ member: file.name, bytes, last });
    };
    if (file.compression !== 0 && file.compression !== 8)
      throw new Unreadable(
        'unsupported',
        'usa una compresión poco común. Descomprímelo e importa el archivo de texto.',
      );
    file.start();
  });
  zip.register(UnzipInflate);
  const push = (bytes: Uint8Array, last: boolean): MemberChunk[] => {
    try {
      zip.push(bytes, last);
    } catch (error) {
      throw error instanceof Unreadable ? error : damagedArchive();
    }
    return ready.splice(0);
  };
  for await (const bytes of source) {
    tail = Buffer.concat([tail.subarray(-PIECE_BYTES), bytes]);
    yield* push(bytes, false);
  }
  yield* push(new Uint8Array(0), true);
  if (open > 0 || !tail.includes(END_OF_ZIP, 0, 'latin1')) throw damagedArchive();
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
