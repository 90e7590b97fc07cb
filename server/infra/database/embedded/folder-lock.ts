import { closeSync, mkdirSync, openSync } from 'node:fs';
import { join } from 'node:path';
import { tryLock } from 'fs-native-extensions';

/**
 * Two processes on one PGlite folder silently lose writes. The system frees this lock when its holder dies.
 * Gives the function that frees it, or null if another process holds it.
 */
export function lockFolder(dataDir: string, name = 'lock'): (() => void) | null {
  mkdirSync(dataDir, { recursive: true, mode: 0o700 });
  const descriptor = openSync(join(dataDir, name), 'a+');
  const release = () => closeSync(descriptor);
  if (tryLock(descriptor)) return release;
  release();
  return null;
}
