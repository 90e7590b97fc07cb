/** What one step of a task may take. */
export interface Budget {
  ms: number;
  /** By which the process may grow meanwhile. */
  bytes: number;
}

/** Shared between a task, which says what it is at, and the thread that watches it, as the task may never yield. */
export interface Meter {
  /** The step's number, its budget in milliseconds and in megabytes, and the length of its name. */
  state: Int32Array;
  name: Uint8Array;
}

const [STEP, MS, MEGABYTES, NAME_LENGTH] = [0, 1, 2, 3];
const NAME_BYTES = 1024;
const MEGABYTE = 2 ** 20;
const LOOK_EVERY_MS = 25;

const encoder = new TextEncoder();

export function startStep({ state, name: room }: Meter, name: string, { ms, bytes }: Budget): void {
  Atomics.store(state, NAME_LENGTH, encoder.encodeInto(name, room).written);
  Atomics.store(state, MS, ms);
  Atomics.store(state, MEGABYTES, Math.ceil(bytes / MEGABYTE));
  Atomics.add(state, STEP, 1);
}

export function createMeter(name: string, budget: Budget): Meter {
  const meter = {
    state: new Int32Array(new SharedArrayBuffer(4 * Int32Array.BYTES_PER_ELEMENT)),
    name: new Uint8Array(new SharedArrayBuffer(NAME_BYTES)),
  };
  startStep(meter, name, budget);
  return meter;
}

export const stepName = ({ state, name }: Meter): string =>
  Buffer.from(name.subarray(0, Atomics.load(state, NAME_LENGTH))).toString();

/**
 * Calls `onOverrun` when a step passes its budget, and gives the function that stops watching. Node limits a thread's
 * heap but not its buffers, so the measure is the whole process. Time is counted in looks, which a sleeping laptop skips.
 */
export function watch({ state }: Meter, onOverrun: () => void): () => void {
  let step = { number: 0, looks: 0, memory: 0 };
  const timer = setInterval(() => {
    const memory = process.memoryUsage.rss();
    const number = Atomics.load(state, STEP);
    if (number !== step.number) step = { number, looks: 0, memory };
    const late = ++step.looks * LOOK_EVERY_MS > Atomics.load(state, MS);
    const grown = memory - step.memory > Atomics.load(state, MEGABYTES) * MEGABYTE;
    if ((late || grown) && Atomics.load(state, STEP) === number) onOverrun();
  }, LOOK_EVERY_MS);
  return () => clearInterval(timer);
}
