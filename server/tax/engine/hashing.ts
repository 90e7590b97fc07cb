const WORD = 2 ** 32;

function stir(hash: number, word: number): number {
  const spread = Math.imul(hash ^ word, 0x9e3779b1);
  return Math.imul(spread ^ (spread >>> 15), 0x85ebca6b) ^ (spread >>> 13);
}

/** Folds a whole number of up to 53 bits into a 32-bit hash. Not cryptographic. */
export const mix = (hash: number, value: number): number => stir(stir(hash, value | 0), (value / WORD) | 0);

/** Sixteen hexadecimal digits that stand for a text. */
export const digest = (text: string): string =>
  [0x243f6a88, 0x13198a2e]
    .map((seed) => {
      let hash = seed;
      for (let index = 0; index < text.length; index++) hash = mix(hash, text.charCodeAt(index));
      return (hash >>> 0).toString(16).padStart(8, '0');
    })
    .join('');

/** Spreads two numbers over 32 bits from their low words alone: for tables, which check their keys anyway. */
export function quickHash(first: number, second: number): number {
  const spread = Math.imul(Math.imul(first, 0x9e3779b1) + second, 0x85ebca6b);
  return spread ^ (spread >>> 15);
}
