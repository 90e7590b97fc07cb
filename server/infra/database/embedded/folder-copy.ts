import { readdirSync, rmSync } from 'node:fs';
import { copyFile, mkdir, mkdtemp, readdir, rm, stat } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { sql } from 'drizzle-orm';
import { assertDiskSpace } from '../../disk-space.ts';
import type { Settings } from '../../settings.ts';
import { type Db, rowsOf } from '../database.ts';
import { databaseFolder } from './durable-pglite.ts';
import { lockFolder } from './folder-lock.ts';
import { openEmbedded } from './open-embedded.ts';

const PREFIX = 'copy-';
const LOCK = 'copying';
const LOG_SEGMENT = /^[0-9A-F]{24}$/;

/** A running database may delete a file between its listing and its use. */
const unlessGone = (error: NodeJS.ErrnoException): null => {
  if (error.code === 'ENOENT') return null;
  throw error;
};

async function listing(folder: string) {
  const names = await readdir(folder, { recursive: true });
  const found = await Promise.all(
    names.map((name) => stat(join(folder, name)).then((stats) => ({ name, stats }), unlessGone)),
  );
  return found.filter((entry) => entry !== null);
}

async function copyFolder(from: string, to: string, wanted: (name: string) => boolean): Promise<void> {
  await mkdir(to, { recursive: true, mode: 0o700 });
  for (const { name, stats } of await listing(from))
    if (stats.isDirectory()) await mkdir(join(to, name), { recursive: true });
    else if (wanted(basename(name))) await copyFile(join(from, name), join(to, name)).catch(unlessGone);
}

/** The last checkpoint, and the segments of the write-ahead log since then. */
async function logSinceCheckpoint(db: Db) {
  const [log] = await rowsOf<{ checkpoint: string; first: string; last: string }>(
    db,
    sql`select redo_lsn::text as checkpoint, redo_wal_file as first, pg_walfile_name(pg_current_wal_insert_lsn()) as last
        from pg_control_checkpoint()`,
  );
  if (!log) throw new Error('The database has no checkpoint');
  return log;
}

/**
 * As PostgreSQL's own base backup: the files are copied while they change, and replaying the log from the checkpoint
 * before mends them. Nothing is written while a transaction holds the one connection, so the log is copied in one.
 */
async function copyRunning(db: Db, from: string, to: string): Promise<void> {
  await db.execute(sql`checkpoint`);
  const before = await logSinceCheckpoint(db);
  await copyFolder(from, to, (name) => !LOG_SEGMENT.test(name));
  await db.transaction(async (tx) => {
    const { checkpoint, first, last } = await logSinceCheckpoint(tx);
    const needed = (name: string) => !LOG_SEGMENT.test(name) || (name >= first && name <= last);
    if (checkpoint === before.checkpoint) return copyFolder(join(from, 'pg_wal'), join(to, 'pg_wal'), needed);
    // Another checkpoint has discarded that log.
    await rm(to, { recursive: true });
    await copyFolder(from, to, needed);
  });
}

function removeCopies(dataDir: string): void {
  for (const name of readdirSync(dataDir))
    if (name.startsWith(PREFIX)) rmSync(join(dataDir, name), { recursive: true, force: true, maxRetries: 5 });
}

/** A backup that was killed leaves its copy, where a client who is later deleted would stay. */
export async function removeAbandonedCopies(dataDir: string): Promise<void> {
  const release = lockFolder(dataDir, LOCK);
  try {
    if (release) removeCopies(dataDir);
  } finally {
    release?.();
  }
}

/** Lends a copy of a server's database, whose one connection a long read would otherwise keep from everybody. */
export async function withCopy<Result>(
  db: Db,
  settings: Settings,
  work: (copy: Db) => Promise<Result>,
): Promise<Result> {
  const source = databaseFolder(settings.dataDir);
  let release = lockFolder(settings.dataDir, LOCK);
  for (; !release; release = lockFolder(settings.dataDir, LOCK)) await sleep(500);
  const discard = () => removeCopies(settings.dataDir);
  process.once('exit', discard);
  try {
    assertDiskSpace(
      settings,
      (await listing(source)).reduce((bytes, { stats }) => bytes + stats.size, 0),
    );
    const dataDir = await mkdtemp(join(settings.dataDir, PREFIX));
    await copyRunning(db, source, databaseFolder(dataDir));
    const copy = await openEmbedded({ ...settings, dataDir }, false);
    return await work(copy.db).finally(copy.close);
  } finally {
    process.off('exit', discard);
    discard();
    release();
  }
}
