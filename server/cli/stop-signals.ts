import type { Logger } from 'pino';

export const STOP_CHANNEL = 'sereno_stop';

/** SIGHUP is the terminal closing, and SIGBREAK is Windows' Ctrl+Break. */
const STOP_SIGNALS = ['SIGTERM', 'SIGINT', 'SIGHUP', 'SIGBREAK'] as const;

/** Calls `stop` for each request to end, which then no longer ends the process by itself. */
export function onStopSignal(stop: (signal: NodeJS.Signals) => void): void {
  for (const signal of STOP_SIGNALS) process.on(signal, stop);
  // Writing to a closed terminal fails, and must not cut short the logout from the SII.
  for (const stream of [process.stdout, process.stderr]) stream.on('error', () => {});
}

const DRAIN_LIMIT_MS = 30_000;
const JOBS_FINISH_MS = 8000;

/** Runs `drain` when asked to stop, with the time that jobs have to finish, and exits. What is left unfinished is safe in the queue. Gives the function that asks. */
export function drainOnSignal(log: Logger, drain: (patienceMs: number) => Promise<void>) {
  let draining = false;
  const stop = (signal: string) => {
    // npm hands on the Ctrl+C that the terminal already sent.
    if (draining) return;
    draining = true;
    log.info({ signal }, 'draining');
    setTimeout(() => process.exit(1), DRAIN_LIMIT_MS).unref();
    // Windows kills a process some five seconds after its terminal closes.
    drain(signal === 'SIGHUP' ? 0 : JOBS_FINISH_MS).then(
      () => process.exit(0),
      (err) => {
        log.error({ err }, 'drain failed');
        process.exit(1);
      },
    );
  };
  onStopSignal(stop);
  // A library's background query, failing while the database restarts, must not take the server with it.
  process.on('unhandledRejection', (err) => log.error({ err }, 'unhandled rejection'));
  return stop;
}
