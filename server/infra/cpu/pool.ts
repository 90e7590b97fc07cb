import { availableParallelism } from 'node:os';
import { Mutex, Semaphore } from 'async-mutex';
import { Piscina } from 'piscina';
import { Refusal } from '../refusal.ts';
import { type Meter, stepName, watch } from './meter.ts';

/** A module whose exports run on the pool: `cpuModule<typeof import('./x.ts')>(new URL('./x.js', import.meta.url))`. */
export interface CpuModule<Exports> {
  url: URL;
  exports?: Exports;
}

export const cpuModule = <Exports>(url: URL): CpuModule<Exports> => ({ url });

type InputOf<Task> = Task extends (input: infer Input) => unknown ? Input : never;
type OutputOf<Task> = Task extends (input: never) => infer Output ? Awaited<Output> : never;

interface ReadOptions {
  meter: Meter;
  /** For all of its steps together. */
  timeoutMs?: number;
  /** Large tasks take turns, which leaves a thread for small ones. */
  large?: boolean;
  /** Handed over instead of copied. */
  transferList?: ArrayBuffer[];
}

/** Parsing, the engine and reports run here, off the thread that serves requests. */
export interface CpuPool {
  /** Input and output cross by structured clone, which keeps an error's message but not its class. */
  run<Exports, Name extends keyof Exports & string>(
    module: CpuModule<Exports>,
    name: Name,
    input: InputOf<Exports[Name]>,
  ): Promise<OutputOf<Exports[Name]>>;
  /** For work that nobody is waiting for. It has threads of its own, and leaves a core to everything else. */
  runInBackground: CpuPool['run'];
  /** For a task that reads what came from outside. Past its meter's budget its thread is ended, with a 413. */
  read<Exports, Name extends keyof Exports & string>(
    module: CpuModule<Exports>,
    name: Name,
    input: InputOf<Exports[Name]>,
    options: ReadOptions,
  ): Promise<OutputOf<Exports[Name]>>;
  close(): Promise<void>;
}

export const SPARE_CORES = Math.max(1, availableParallelism() - 1);
const READING_THREADS = 2;
/** A thread keeps the last task's buffers until it collects them or ends. */
const IDLE_THREAD_MS = 15_000;

const overBudget = (meter: Meter): Refusal =>
  new Refusal(
    413,
    'too-large',
    `«${stepName(meter)}» pide demasiada memoria o demasiado tiempo para leerse. Divídelo o, si es una planilla, guárdalo como CSV.`,
  );

export function createCpuPool(): CpuPool {
  const onDemand = { minThreads: 0, idleTimeout: IDLE_THREAD_MS };
  // Two at least, so that a long assessment never holds up a report.
  const pool = new Piscina({ ...onDemand, maxThreads: Math.max(2, SPARE_CORES) });
  // Each thread has its next task at hand.
  const background = new Piscina({ ...onDemand, maxThreads: SPARE_CORES, concurrentTasksPerWorker: 2 });
  // Threads of their own, so that no upload holds up an assessment.
  const readers = new Piscina({ ...onDemand, maxThreads: READING_THREADS });
  const [anyReader, largeReader] = [new Semaphore(READING_THREADS), new Mutex()];

  async function read(filename: string, name: string, input: unknown, { meter, timeoutMs, transferList }: ReadOptions) {
    const overrun = new AbortController();
    const stopWatching = watch(meter, () => overrun.abort());
    const timer = timeoutMs ? setTimeout(() => overrun.abort(), timeoutMs) : undefined;
    try {
      return await readers.run(input, { filename, name, transferList, signal: overrun.signal });
    } catch (error) {
      const outOfHeap = (error as { code?: string }).code === 'ERR_WORKER_OUT_OF_MEMORY';
      throw overrun.signal.aborted || outOfHeap ? overBudget(meter) : error;
    } finally {
      stopWatching();
      clearTimeout(timer);
    }
  }

  return {
    run: (module, name, input) => pool.run(input, { filename: module.url.href, name }),
    runInBackground: (module, name, input) => background.run(input, { filename: module.url.href, name }),
    read(module, name, input, options) {
      const inTurn = () => anyReader.runExclusive(() => read(module.url.href, name, input, options));
      return options.large ? largeReader.runExclusive(inTurn) : inTurn();
    },
    close: async () => void (await Promise.all([pool, background, readers].map((each) => each.destroy()))),
  };
}
