import { availableParallelism } from 'node:os';
import { Piscina } from 'piscina';
import { Refusal } from '../refusal.ts';

/** A module whose exports run on the pool: `cpuModule<typeof import('./x.ts')>(new URL('./x.js', import.meta.url))`. */
export interface CpuModule<Exports> {
  url: URL;
  exports?: Exports;
}

export const cpuModule = <Exports>(url: URL): CpuModule<Exports> => ({ url });

type InputOf<Task> = Task extends (input: infer Input) => unknown ? Input : never;
type OutputOf<Task> = Task extends (input: never) => infer Output ? Awaited<Output> : never;

/** Parsing, the engine and reports run here, off the thread that serves requests. */
export interface CpuPool {
  /** Input and output cross by structured clone, which keeps an error's message but not its class. */
  run<Exports, Name extends keyof Exports & string>(
    module: CpuModule<Exports>,
    name: Name,
    input: InputOf<Exports[Name]>,
    options?: { timeoutMs?: number },
  ): Promise<OutputOf<Exports[Name]>>;
  close(): Promise<void>;
}

const IDLE_THREAD_MS = 120_000;
/** Each minor collection copies the records being assessed, so a larger space, with fewer of them, is cheaper. */
const YOUNG_GENERATION_MB = 192;

export function createCpuPool(): CpuPool {
  // Two at least, so that a long assessment never holds up an upload.
  const pool = new Piscina({
    minThreads: 0,
    maxThreads: Math.max(2, availableParallelism() - 1),
    idleTimeout: IDLE_THREAD_MS,
    resourceLimits: { maxYoungGenerationSizeMb: YOUNG_GENERATION_MB },
  });
  return {
    async run(module, name, input, { timeoutMs } = {}) {
      const signal = timeoutMs ? AbortSignal.timeout(timeoutMs) : null;
      try {
        return await pool.run(input, { filename: module.url.href, name, signal });
      } catch (error) {
        if (signal?.aborted)
          throw new Refusal(
            422,
            'too-slow',
            'El archivo tardó demasiado en procesarse. Divídelo e inténtalo de nuevo.',
          );
        throw error;
      }
    },
    close: () => pool.destroy(),
  };
}
