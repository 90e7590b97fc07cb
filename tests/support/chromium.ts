import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium } from '@playwright/test';

/** Nothing leaves the machine: every host but loopback fails to resolve. */
export const OFFLINE_ARGS = [
  '--disable-gpu',
  '--disable-quic',
  '--no-first-run',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  '--no-proxy-server',
  '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1',
];

/** SERENO_CHROMIUM, then Playwright's own build, then one on PATH. Branded Chrome cannot load an extension by flag. */
export function findChromium() {
  const onPath = (process.env.PATH ?? '')
    .split(delimiter)
    .flatMap((folder) => ['chromium', 'chromium-browser'].map((name) => join(folder, name)));
  return [process.env.SERENO_CHROMIUM, chromium.executablePath(), ...onPath].find((path) => path && existsSync(path));
}
