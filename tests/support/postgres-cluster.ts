import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { chownSync, existsSync, readdirSync, rmSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { join } from 'node:path';
import { scratchFolder } from './storage.ts';

const DEBIAN_VERSIONS = '/usr/lib/postgresql';

/** Debian keeps the server's programs off PATH. */
function program(name: string): string {
  const versions = existsSync(DEBIAN_VERSIONS) ? readdirSync(DEBIAN_VERSIONS) : [];
  return versions.map((version) => join(DEBIAN_VERSIONS, version, 'bin', name)).findLast(existsSync) ?? name;
}

async function freePort(): Promise<number> {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), 'close');
  return port;
}

/** A throwaway PostgreSQL server on loopback. It refuses to run as root, so root runs it as `nobody`. */
export async function startCluster() {
  const folder = scratchFolder();
  const owner = process.getuid?.() === 0 ? { uid: 65_534, gid: 65_534 } : undefined;
  if (owner) chownSync(folder, owner.uid, owner.gid);
  // On Windows the server would inherit the pipes, and hold them open.
  const stdio = process.platform === 'win32' ? 'ignore' : 'pipe';
  const run = (name: string, ...args: string[]) =>
    execFileSync(program(name), ['-D', 'data', ...args], { ...owner, cwd: folder, stdio });
  const port = await freePort();
  run('initdb', '--auth=trust', '--username=postgres', '--encoding=UTF8', '--no-locale', '--no-sync');
  const start = () =>
    run(
      'pg_ctl',
      '-o',
      `-p ${port} -c listen_addresses=127.0.0.1 -c unix_socket_directories= -c max_connections=200`,
      '-l',
      'log',
      '-w',
      'start',
    );
  const crash = () => run('pg_ctl', '-m', 'immediate', '-w', 'stop');
  start();
  return {
    url: `postgres://postgres@127.0.0.1:${port}/postgres`,
    start,
    crash,
    remove() {
      if (existsSync(join(folder, 'data/postmaster.pid'))) crash();
      rmSync(folder, { recursive: true, force: true });
    },
  };
}
