import { isPdf, isZip } from '../formats/zip/signatures.ts';

const MEGABYTE = 2 ** 20;

/** A PDF or a workbook. A library reads it, and a small one can ask that library for any amount of work. */
export const isPackedDocument = (bytes: Uint8Array): boolean => isZip(bytes) || isPdf(bytes);

/** Several times what an honest file of this size takes on a busy laptop. */
export function readingBudget(bytes: Uint8Array): { ms: number; bytes: number } {
  const megabytes = bytes.length / MEGABYTE;
  const budget = (secondsEach: number, memory: number) => ({
    ms: (20 + secondsEach * megabytes) * 1000,
    bytes: memory * MEGABYTE,
  });
  if (isZip(bytes)) return budget(10, Math.min(1000, 350 + 60 * megabytes));
  if (isPdf(bytes)) return budget(1, Math.min(1000, 350 + 6 * megabytes));
  // An F29 table takes far more for each byte than a register does.
  return budget(5, 900 + 4 * megabytes);
}

/** Archives have limits of their own, which this only backs. */
export const UNPACKING_BUDGET = { ms: 120_000, bytes: 2048 * MEGABYTE };
