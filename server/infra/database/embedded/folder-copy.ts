import { copyFile, mkdir, mkdtemp, readdir, rm, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { sql } from 'drizzle-orm';
import { assertDiskSpace } from '../../disk-space.ts';
import type { Settings } from '../../settings.ts';
import type { Db } from '../database.ts';
import { databaseFolder } from './durable-pglite.ts';
import { openEmbedded } from './open-embedded.ts';

const PREFIX = 'copy-';
const ABANDONED_AFTER_MS = 86_400_000;
/** The coarsest file systems date a write to two seconds. */
const CLOCK_SLACK_MS = 2000;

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

/** Makes `to` the same as `from`, copying only the files that it lacks or that were written after `since`. */
async function mirror(from: string, to: string, since: number): Promise<void> {
  const stale = new Set(await readdir(to, { recursive: true }));
  for (const { name, stats } of await listing(from)) {
    const wasCopied = stale.delete(name);
    if (stats.isDirectory()) await mkdir(join(to, name), { recursive: true });
    else if (!wasCopied || stats.mtimeMs >= since) await copyFile(join(from, name), join(to, name)).catch(unlessGone);
  }
  for (const name of stale) await rm(join(to, name), { recursive: true, force: true });
}

async function removeAbandonedCopies(dataDir: string): Promise<void> {
  for (const name of (await readdir(dataDir)).filter((each) => each.startsWith(PREFIX)))
    if ((await stat(join(dataDir, name))).mtimeMs < Date.now() - ABANDONED_AFTER_MS)
      await rm(join(dataDir, name), { recursive: true, force: true });
}

/**
 * Lends a copy of a server's database, whose one connection a long read would otherwise keep from everybody.
 * The server waits only while the files that changed during the copying are copied again.
 */
export async function withCopy<Result>(
  db: Db,
  settings: Settings,
  work: (copy: Db) => Promise<Result>,
): Promise<Result> {
  const source = databaseFolder(settings.dataDir);
  await removeAbandonedCopies(settings.dataDir);
  assertDiskSpace(
    settings,
    (await listing(source)).reduce((bytes, { stats }) => bytes + stats.size, 0),
  );
  const dataDir = await mkdtemp(join(settings.dataDir, PREFIX));
  try {
    const target = databaseFolder(dataDir);
    await mkdir(target, { mode: 0o700 });
    await db.execute(sql`checkpoint`);
    // So that what the checkpoint wrote does not pass for a later change.
    await sleep(CLOCK_SLACK_MS);
    const since = Date.now() - CLOCK_SLACK_MS;
    await mirror(source, target, 0);
    // Nothing is written while a transaction holds the connection, so the copy is as a crash would leave it.
    await db.transaction(() => mirror(source, target, since));
    const copy = await openEmbedded({ ...settings, dataDir }, false);
    return await work(copy.db).finally(copy.close);
  } finally {
    await rm(dataDir, { recursive: true, force: true });
  }
}
