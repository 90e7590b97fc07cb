import { destination, type Logger, pino, stdTimeFunctions } from 'pino';
import { rootCause } from './failures.ts';
import type { Settings } from './settings.ts';

function describeError(error: unknown) {
  const { name, message, code, stack } = rootCause(error);
  return { type: name, message, code, stack };
}

/** JSON lines on standard error. */
export function createLog(settings: Settings): Logger {
  // A log file on a full disk must not stop the server.
  const stream = destination(2).on('error', () => {});
  return pino(
    {
      level: settings.logLevel,
      timestamp: stdTimeFunctions.isoTime,
      serializers: { err: describeError, error: describeError },
    },
    stream,
  );
}
