import { readFileSync } from 'node:fs';
import type { TestServer } from '../tests/support/server.ts';

// These read Linux's /proc.

const TICKS_PER_SECOND = 100;

/** Of the server and of the processes that it has waited for. */
export function cpuSeconds(server: TestServer): number {
  const fields = readFileSync(`/proc/${server.pid()}/stat`, 'utf8').split(') ')[1].split(' ');
  return fields.slice(11, 15).reduce((ticks, field) => ticks + Number(field), 0) / TICKS_PER_SECOND;
}

/** `VmRSS` is what it holds now, and `VmHWM` the most that it has held. */
export const mebibytes = (server: TestServer, field: 'VmRSS' | 'VmHWM'): number =>
  Math.round(
    Number(new RegExp(`${field}:\\s+(\\d+)`).exec(readFileSync(`/proc/${server.pid()}/status`, 'utf8'))[1]) / 1024,
  );
