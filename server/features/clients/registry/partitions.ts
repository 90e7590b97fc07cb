import { deflateRawSync, inflateRawSync } from 'node:zlib';

export const PARTITION_COUNT = 256;

const PENDING_BYTES = 48 * 1024;
const UTF8_BYTES_PER_UNIT = 3;

interface Partition {
  pending: Buffer;
  used: number;
  chunks: Buffer[];
}

/**
 * The SII's lists are unsorted, so a whole one must be in hand before any bucket is. It is held compressed and
 * off the heap, split by RUT so that only one partition is open at a time.
 */
export class Partitions {
  lineCount = 0;
  readonly #partitions: Partition[] = Array.from({ length: PARTITION_COUNT }, () => ({
    pending: Buffer.allocUnsafe(PENDING_BYTES),
    used: 0,
    chunks: [],
  }));

  add(rutBody: number, line: string): void {
    const partition = this.#partitions[rutBody % PARTITION_COUNT] as Partition;
    const room = (line.length + 1) * UTF8_BYTES_PER_UNIT;
    if (partition.used + room > partition.pending.length) {
      // The copy lets go of the larger buffer that zlib's result is a view of.
      partition.chunks.push(Buffer.from(deflateRawSync(partition.pending.subarray(0, partition.used), { level: 1 })));
      partition.used = 0;
      if (room > partition.pending.length) partition.pending = Buffer.allocUnsafe(room);
    }
    partition.used += partition.pending.write(`${line}\n`, partition.used);
    this.lineCount++;
  }

  /** Each partition's lines in the order added. It can be read only once. */
  *drain(): Generator<string[]> {
    for (let partition = this.#partitions.shift(); partition; partition = this.#partitions.shift()) {
      const chunks = [
        ...partition.chunks.map((chunk) => inflateRawSync(chunk)),
        partition.pending.subarray(0, partition.used),
      ];
      yield Buffer.concat(chunks).toString('utf8').split('\n').slice(0, -1);
    }
  }
}
