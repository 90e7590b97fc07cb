import type { Db } from './database/database.ts';
import type { Services } from './services.ts';

export interface JobContext {
  services: Services;
  /** Aborts when the process is stopping. A job that then throws is taken up again later. */
  signal: AbortSignal;
}

/** A durable job. It may run again after a crash, so it must be safe to repeat. */
export interface Job<Data extends object = object> {
  name: string;
  /** How many at once in one process; 1 by default. */
  concurrency?: number;
  /** Runs by itself at each start, and this often. It is elapsed time, which no change of the clock upsets. */
  everyMinutes?: number;
  coalesces?: boolean;
  /** How many a worker takes from the queue at a time, which is quicker where none is urgent. */
  batchSize?: number;
  /** Whether its CPU work runs as `runInBackground`. */
  background?: boolean;
  run(data: Data, context: JobContext): Promise<void>;
  /** Called once its retries are spent. */
  giveUp?(data: Data, context: JobContext): Promise<void>;
}

interface SendOptions {
  priority?: number;
  delaySeconds?: number;
  /** For a job that `coalesces`: none is added while one with this key waits. */
  key?: string;
}

type Send = <Data extends object>(
  tx: Db,
  job: Pick<Job<Data>, 'name'>,
  data: Data | Data[],
  options?: SendOptions,
) => Promise<void>;

/** Enqueues in the caller's transaction: the jobs exist if and only if it commits. */
export let enqueue: Send = async () => {};

/** Until then nothing is queued: a command on stored data leaves its work for the server to find. */
export function openQueue(send: Send): void {
  enqueue = send;
}
