import { quickHash } from '../../engine/hashing.ts';

/** Numbers each distinct pair of whole numbers from 0, by open addressing: a million keys cost no strings or objects. */
export class PairIndex {
  size = 0;
  private readonly slots: Int32Array;
  private readonly keys: Float64Array;

  constructor(capacity: number) {
    this.slots = new Int32Array(2 ** Math.ceil(Math.log2(2 * capacity + 2)));
    this.keys = new Float64Array(2 * capacity);
  }

  private slotOf(first: number, second: number): number {
    const { slots, keys } = this;
    const mask = slots.length - 1;
    for (let slot = quickHash(first, second) & mask; ; slot = (slot + 1) & mask) {
      const entry = (slots[slot] ?? 0) - 1;
      if (entry < 0 || (keys[2 * entry] === first && keys[2 * entry + 1] === second)) return slot;
    }
  }

  /** The pair's number, or -1. */
  find(first: number, second: number): number {
    return (this.slots[this.slotOf(first, second)] ?? 0) - 1;
  }

  /** The pair's number: for a new pair, what `size` was. */
  add(first: number, second: number): number {
    const slot = this.slotOf(first, second);
    const entry = (this.slots[slot] ?? 0) - 1;
    if (entry >= 0) return entry;
    this.keys[2 * this.size] = first;
    this.keys[2 * this.size + 1] = second;
    this.slots[slot] = ++this.size;
    return this.size - 1;
  }
}
