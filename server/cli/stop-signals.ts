/** SIGHUP is the terminal closing, and SIGBREAK is Windows' Ctrl+Break. */
const STOP_SIGNALS = ['SIGTERM', 'SIGINT', 'SIGHUP', 'SIGBREAK'] as const;

/** Calls `stop` for each request to end, which then no longer ends the process by itself. */
export function onStopSignal(stop: (signal: NodeJS.Signals) => void): void {
  for (const signal of STOP_SIGNALS) process.on(signal, stop);
  // Writing to a closed terminal fails, and must not cut short the logout from the SII.
  for (const stream of [process.stdout, process.stderr]) stream.on('error', () => {});
}
