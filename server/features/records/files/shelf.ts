/** Past any allocator's threshold for asking the system directly. Only the pages that are written take memory. */
const BLOCK_BYTES = 32 * 2 ** 20;
/** An upload that keeps less is not worth a block. */
const LOOSE_BYTES = 2 ** 20;

/**
 * Keeps an upload's encoded parts in a few blocks, which cross threads uncopied and go back to the system whole.
 * A firm's thousands of small buffers would stay with the allocator of both threads long after it.
 */
export class Shelf {
  #free = new Uint8Array(new SharedArrayBuffer(0));
  #kept = 0;

  keep(bytes: Uint8Array): Uint8Array {
    this.#kept += bytes.length;
    if (this.#kept < LOOSE_BYTES) return bytes;
    if (bytes.length > this.#free.length)
      this.#free = new Uint8Array(new SharedArrayBuffer(Math.max(BLOCK_BYTES, bytes.length)));
    const place = this.#free.subarray(0, bytes.length);
    place.set(bytes);
    this.#free = this.#free.subarray(bytes.length);
    return place;
  }
}
