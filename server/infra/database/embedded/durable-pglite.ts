import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { setFlagsFromString } from 'node:v8';
import { PGlite, types } from '@electric-sql/pglite';
import { pg_trgm } from '@electric-sql/pglite/contrib/pg_trgm';

/** The PostgreSQL inside the pinned PGlite. It cannot open the folder of another major version. */
export const EMBEDDED_MAJOR_VERSION = '19';

/** Optimising PostgreSQL's WebAssembly costs a firm as much CPU as it saves, and leaves 80 MiB with the allocator. */
const NO_OPTIMISING = ['--no-wasm-dynamic-tiering', '--no-wasm-tier-up'];
const CREATION = fileURLToPath(new URL('./creation-process.js', import.meta.url));

export const databaseFolder = (dataDir: string): string => join(dataDir, 'database');

interface NodeFileSystem {
  NODEFS: { tryFSOperation(operation: () => void): void; stream_ops: { fsync?(stream: { nfd?: number }): number } };
}

/** PGlite never calls fsync by itself. These are its internals, so a test guards them. */
function turnOnFsync(pglite: PGlite): void {
  const { NODEFS } = pglite.Module as unknown as NodeFileSystem;
  NODEFS.stream_ops.fsync = ({ nfd }) => {
    // Windows cannot flush a directory, and needs no such flush.
    if (nfd === undefined || (process.platform === 'win32' && fs.fstatSync(nfd).isDirectory())) return 0;
    NODEFS.tryFSOperation(() => fs.fsyncSync(nfd));
    return 0;
  };
}

/** After a PANIC, such as a failed write to its log, PGlite would carry on with broken state: `halt` must not return. */
export async function openDurablePglite(dataDir: string, halt: () => never): Promise<PGlite> {
  const folder = databaseFolder(dataDir);
  // In a process of its own: a thread would leave part of its several hundred megabytes with the allocator for good.
  if (!fs.existsSync(folder)) execFileSync(process.execPath, [...NO_OPTIMISING, CREATION, folder], { stdio: 'pipe' });
  for (const flag of NO_OPTIMISING) setFlagsFromString(flag);
  const settings = [
    'fsync=on',
    'wal_sync_method=fsync',
    'timezone=UTC',
    'shared_buffers=32MB',
    // The default is for spinning disks, and makes the planner read whole tables where an index would do.
    'random_page_cost=1.1',
    'max_wal_size=128MB',
    'min_wal_size=32MB',
  ];
  const pglite = await PGlite.create(folder, {
    extensions: { pg_trgm },
    onStderr: (line) => /^(\S+ \S+ \S+ \[\d+\] )?PANIC: |^Aborted\(/.test(line) && halt(),
    startParams: [
      ...PGlite.defaultStartParams.filter((flag) => flag !== '-F'),
      ...settings.flatMap((setting) => ['-c', setting]),
    ],
    // Buffer's hex codec is far quicker than PGlite's own.
    parsers: { [types.BYTEA]: (hex: string) => Buffer.from(hex.slice(2), 'hex') },
    // Bytes go as they are, which its protocol allows and its types do not say.
    serializers: { [types.BYTEA]: (bytes) => bytes },
  });
  turnOnFsync(pglite);
  return pglite;
}
