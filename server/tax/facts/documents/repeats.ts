import { quickHash } from '../../engine/hashing.ts';
import type { Documents } from '../../records/rcv/documents.ts';
import { sum } from '../../rounding.ts';
import type { Sheet } from '../books.ts';
import { type Hit, vatAt } from './hits.ts';
import { PairIndex } from './pair-index.ts';

/** A document whose key an earlier one had, with its IVA. */
export interface Repeat extends Hit {
  first: Hit;
}

/** The two columns that make a key together with the counterparty. */
type Key = readonly ['type' | 'date', 'folio' | 'total'];

/** With this many buckets to a document, about one in eight shares its bucket by chance. */
const BUCKETS_PER_DOCUMENT = 8;

/** A bucket holds 0, then 1, and this from its second row on. */
const SHARED = 0b11;

/** Notes each row in its key's bucket, and gives the buckets. */
function fillBuckets(tally: Uint8Array, documents: Documents, [narrow, wide]: Key): Int32Array {
  const { count, rutBody, [narrow]: seconds, [wide]: thirds } = documents;
  const buckets = new Int32Array(count);
  const mask = tally.length - 1;
  for (let row = 0; row < count; row++)
    buckets[row] = quickHash(quickHash(rutBody[row] ?? 0, seconds[row] ?? 0), thirds[row] ?? 0) & mask;
  for (let row = 0; row < count; row++) {
    const bucket = buckets[row] ?? 0;
    tally[bucket] = (((tally[bucket] ?? 0) << 1) | 1) & SHARED;
  }
  return buckets;
}

/** Walks the sheets in order. A first pass rules out most rows by hash alone, and only the rest are compared. */
export function findRepeats(
  sheets: readonly Sheet[],
  key: Key,
  counts: (documents: Documents, row: number) => boolean,
): Repeat[] {
  const total = sum(sheets, ({ documents }) => documents.count);
  const tally = new Uint8Array(2 ** Math.ceil(Math.log2(BUCKETS_PER_DOCUMENT * total + 1)));
  const candidates = sheets
    .map((sheet) => ({ sheet, buckets: fillBuckets(tally, sheet.documents, key) }))
    .map(({ sheet, buckets }) => {
      const rows: number[] = [];
      for (let row = 0; row < buckets.length; row++) if (tally[buckets[row] ?? 0] === SHARED) rows.push(row);
      return { sheet, rows };
    });

  const capacity = sum(candidates, ({ rows }) => rows.length);
  const [prefixes, keys] = [new PairIndex(capacity), new PairIndex(capacity)];
  const firsts: Hit[] = [];
  const repeats: Repeat[] = [];
  for (const { sheet, rows } of candidates) {
    const { documents } = sheet;
    const { rutBody, [key[0]]: seconds, [key[1]]: thirds } = documents;
    for (const row of rows) {
      if (!counts(documents, row)) continue;
      const entry = keys.add(prefixes.add(rutBody[row] ?? 0, seconds[row] ?? 0), thirds[row] ?? 0);
      const amount = vatAt(documents, row);
      const first = firsts[entry];
      if (first) repeats.push({ sheet, row, amount, first });
      else firsts.push({ sheet, row, amount });
    }
  }
  return repeats;
}
