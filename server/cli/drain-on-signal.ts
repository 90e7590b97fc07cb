import type { Logger } from 'pino';

const DRAIN_LIMIT_MS = 30_000;

/** Runs `drain` on SIGTERM or Ctrl+C, and exits. What is left unfinished is safe in the queue. */
export function drainOnSignal(log: Logger, drain: () => Promise<void>): void {
  let draining = false;
  const stop = (signal: string) => {
    // npm hands on the Ctrl+C that the terminal already sent.
    if (draining) return;
    draining = true;
    log.info({ signal }, 'draining');
    setTimeout(() => process.exit(1), DRAIN_LIMIT_MS).unref();
    drain().then(
      () => process.exit(0),
      (err) => {
        log.error({ err }, 'drain failed');
        process.exit(1);
      },
    );
  };
  process.on('SIGTERM', stop).on('SIGINT', stop);
  // A library's background query, failing while the database restarts, must not take the server with it.
  process.on('unhandledRejection', (err) => log.error({ err }, 'unhandled rejection'));
}
