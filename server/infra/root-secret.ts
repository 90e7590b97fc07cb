import { randomBytes } from 'node:crypto';
import { existsSync, linkSync, mkdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { deriveSecrets, type Secrets } from './secrets.ts';
import type { Settings } from './settings.ts';

export const secretFile = (settings: Settings): string => join(settings.dataDir, 'secret');

export const newRootSecret = (): string => randomBytes(32).toString('base64url');

function stage(file: string, roots: string[]): string {
  const staged = `${file}.${process.pid}`;
  writeFileSync(staged, `${roots.join('\n')}\n`, { mode: 0o600, flush: true });
  return staged;
}

/** One secret a line. The first signs and seals; others, left by a rotation under way, only open. */
export function writeRootSecrets(settings: Settings, roots: string[]): void {
  renameSync(stage(secretFile(settings), roots), secretFile(settings));
}

export function readRootSecrets(settings: Settings): string[] {
  if (settings.secret) return [settings.secret];
  const file = secretFile(settings);
  if (!existsSync(file)) {
    mkdirSync(settings.dataDir, { recursive: true, mode: 0o700 });
    const staged = stage(file, [newRootSecret()]);
    try {
      // Unlike a rename, a link never overwrites the secret of a process that started at the same moment.
      linkSync(staged, file);
    } catch {
      if (!existsSync(file)) renameSync(staged, file);
    }
    rmSync(staged, { force: true });
  }
  return readFileSync(file, 'utf8').trim().split(/\s+/);
}

/** Follows the secret's file, so that a running server sees a rotation at once. */
export function loadSecrets(settings: Settings): Secrets {
  const version = () => (settings.secret ? 0 : statSync(secretFile(settings), { throwIfNoEntry: false })?.mtimeMs);
  let ring = readRootSecrets(settings).map(deriveSecrets);
  let loaded = version();
  const current = (): Secrets => {
    const now = version();
    if (now !== undefined && now !== loaded) [ring, loaded] = [readRootSecrets(settings).map(deriveSecrets), now];
    return ring[0] as Secrets;
  };
  return {
    key: (purpose) => current().key(purpose),
    seal: (plain, boundTo) => current().seal(plain, boundTo),
    open: (sealed, boundTo) =>
      [current(), ...ring.slice(1)].reduce<string | null>(
        (plain, secrets) => plain ?? secrets.open(sealed, boundTo),
        null,
      ),
  };
}
