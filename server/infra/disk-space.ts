import { statfsSync } from 'node:fs';
import { diskFull } from './failures.ts';
import type { Settings } from './settings.ts';

/** Three segments of the write-ahead log: the embedded database stops dead if it cannot make one. */
const RESERVE_BYTES = 48 * 1024 * 1024;

/** Refuses new data while there is still room to sign in, read and delete. */
export function assertDiskSpace(settings: Settings, incomingBytes = 0): void {
  if (settings.databaseUrl) return;
  const { bavail, bsize } = statfsSync(settings.dataDir);
  if (bavail * bsize < RESERVE_BYTES + incomingBytes) throw diskFull();
}
