import fs from 'node:fs';
import { join } from 'node:path';
import { PGlite, types } from '@electric-sql/pglite';
import { pg_trgm } from '@electric-sql/pglite/contrib/pg_trgm';

/** The PostgreSQL inside the pinned PGlite. It cannot open the folder of another major version. */
export const EMBEDDED_MAJOR_VERSION = '19';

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

/** Builds the database beside its place and then moves it in, so that an interrupted first start leaves no half. */
async function create(folder: string): Promise<void> {
  const staged = `${folder}.new`;
  fs.rmSync(staged, { recursive: true, force: true });
  await (await PGlite.create(staged)).close();
  for (const name of fs.readdirSync(staged, { recursive: true, encoding: 'utf8' })) {
    if (!fs.statSync(join(staged, name)).isFile()) continue;
    const descriptor = fs.openSync(join(staged, name), 'r+');
    fs.fsyncSync(descriptor);
    fs.closeSync(descriptor);
  }
  fs.renameSync(staged, folder);
}

/** After a PANIC, such as a failed write to its log, PGlite would carry on with broken state: `halt` must not return. */
export async function openDurablePglite(dataDir: string, halt: () => never): Promise<PGlite> {
  const folder = databaseFolder(dataDir);
  if (!fs.existsSync(folder)) await create(folder);
  const settings = ['fsync=on', 'wal_sync_method=fsync', 'timezone=UTC', 'max_wal_size=128MB', 'min_wal_size=32MB'];
  const pglite = await PGlite.create(folder, {
    extensions: { pg_trgm },
    onStderr: (line) => /^(\S+ \S+ \S+ \[\d+\] )?PANIC: |^Aborted\(/.test(line) && halt(),
    startParams: [
      ...PGlite.defaultStartParams.filter((flag) => flag !== '-F'),
      ...settings.flatMap((setting) => ['-c', setting]),
    ],
    // Buffer's hex codec is far quicker than PGlite's own.
    parsers: { [types.BYTEA]: (hex: string) => Buffer.from(hex.slice(2), 'hex') },
    serializers: {
      [types.BYTEA]: (bytes: Uint8Array) =>
        `\\x${Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength).toString('hex')}`,
    },
  });
  turnOnFsync(pglite);
  return pglite;
}
