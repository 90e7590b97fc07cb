export interface Random {
  /** From 0, up to but not including 1. */
  fraction(): number;
  /** Both ends included. */
  integer(least: number, most: number): number;
}

/** A counter passed through MurmurHash3's finaliser, so that near seeds give unrelated numbers. */
export function seededRandom(seed: number): Random {
  let counter = Math.imul(seed, 0x2c1b3c6d);
  const fraction = () => {
    counter = (counter + 0x9e3779b9) | 0;
    let bits = Math.imul(counter ^ (counter >>> 16), 0x85ebca6b);
    bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
    return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
  };
  return { fraction, integer: (least, most) => least + Math.floor(fraction() * (most - least + 1)) };
}

/** The item at an index that wraps around. */
export function cyclic<Item>(items: readonly Item[], index: number): Item {
  const item = items[index % items.length];
  if (item === undefined) throw new RangeError('There is nothing to choose from.');
  return item;
}
