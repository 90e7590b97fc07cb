import { createMeter } from '../infra/cpu/meter.ts';
import type { CpuPool } from '../infra/cpu/pool.ts';
import { Refusal } from '../infra/refusal.ts';
import { baseName, isPackedDocument, type Reading, readFile, readingBudget } from '../tax/intake/index.ts';

let pool: CpuPool | undefined;

/** For the CPU pool. */
export const readOne = ({ name, bytes }: { name: string; bytes: Uint8Array }) => readFile(name, bytes);

/** As `readFile`, with a PDF or a workbook on a thread that is ended if it passes its budget. */
export async function readBounded(name: string, bytes: Uint8Array): Promise<Reading> {
  if (!isPackedDocument(bytes)) return readFile(name, bytes);
  const { cpuModule, createCpuPool } = await import('../infra/cpu/pool.ts');
  const task = cpuModule<typeof import('./read-bounded.ts')>(new URL('./read-bounded.js', import.meta.url));
  pool ??= createCpuPool();
  const meter = createMeter(baseName(name), readingBudget(bytes));
  // A copy, or the whole archive that it is a part of would cross with it.
  return pool.read(task, 'readOne', { name, bytes: new Uint8Array(bytes) }, { meter }).catch((error) => {
    if (error instanceof Refusal) return { ok: false, code: 'too-large', message: error.message };
    throw error;
  });
}
