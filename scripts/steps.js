// Plain JavaScript with no dependency: it runs on a fresh clone, before anything is installed.
import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';

const SOURCES = [
  'components',
  'entrypoints',
  'lib',
  'public',
  'server',
  'web',
  'scripts',
  'package-lock.json',
  'wxt.config.ts',
];

/** @param {string} command */
export function run(command) {
  const { status } = spawnSync(command, { shell: true, stdio: 'inherit' });
  if (status !== 0) process.exit(status ?? 1);
}

/** @param {string} path @returns {number} */
function lastChange(path) {
  if (!existsSync(path)) return 0;
  const stats = statSync(path);
  const inside = stats.isDirectory() ? readdirSync(path).map((name) => lastChange(join(path, name))) : [];
  return Math.max(stats.mtimeMs, ...inside);
}

export function installIfStale() {
  const [major = 0, minor = 0] = process.versions.node.split('.').map(Number);
  if (major < 20 || (major === 20 && minor < 19)) {
    console.error(`Sereno necesita Node.js 20.19 o posterior, y este es el ${process.versions.node}.`);
    process.exit(1);
  }
  if (lastChange('node_modules/.package-lock.json') >= lastChange('package-lock.json')) return;
  console.log('Instalando las dependencias…');
  // No dependency needs its install script, and our own would build.
  run('npm ci --include=dev --ignore-scripts --no-audit --no-fund --loglevel=error');
}

/** @param {string} built */
export const isStale = (built) => lastChange(built) < Math.max(...SOURCES.map(lastChange));

export function buildIfStale() {
  // The last thing that a build writes.
  if (!isStale('dist/extension')) return;
  console.log('Compilando el servidor, la aplicación web y la extensión…');
  run('npm run --silent build');
}
