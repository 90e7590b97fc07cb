import { mkdir, utimes } from 'node:fs/promises';
import { join } from 'node:path';
import { Mutex } from 'async-mutex';
import { min } from 'drizzle-orm';
import type { BackupState } from '../../../lib/contracts/installation.ts';
import { msSince, now, today } from '../../infra/clock.ts';
import type { Db } from '../../infra/database/database.ts';
import { removeAbandonedCopies } from '../../infra/database/embedded/folder-copy.ts';
import { workspaces } from '../../infra/database/schema/identity.ts';
import { riskSubjects } from '../../infra/database/schema/portfolio.ts';
import { asRefusal } from '../../infra/failures.ts';
import { backupsFolder } from '../../infra/open-database.ts';
import { Refusal } from '../../infra/refusal.ts';
import type { Services } from '../../infra/services.ts';
import type { Settings } from '../../infra/settings.ts';
import { removeScratchFolders } from './incoming-file.ts';
import { backupsIn, DAY_MS, type KeptBackup, outlived, remove } from './kept-backups.ts';
import { runCommand } from './run-command.ts';
import { copiesIn, copyTo, secondFolder } from './second-folder.ts';

/** After the work that a start brings. */
const FIRST_LOOK_MS = 40_000;
const LOOK_EVERY_MS = 45 * 60_000;
const SWEEP_EVERY_MS = 60_000;
const OVERDUE_MS = 3 * DAY_MS;

/** Only one process holds the embedded database, so what is under way and what failed can live in it. */
const turn = new Mutex();
const failures: Record<'first' | 'second', string | null> = { first: null, second: null };

/** Those taken before a migration too. */
const keptIn = (settings: Settings, suffix = '') =>
  backupsIn(backupsFolder(settings), new RegExp(`^(sereno|schema)-[\\d-]+\\.sereno-backup${suffix}$`));

/** One dated ahead, by a clock that was wrong, says nothing of today. */
const newest = (backups: KeptBackup[]) => backups.find(({ at }) => msSince(at) > -60_000);

const firstTaxpayerAt = async (db: Db) =>
  (await db.select({ at: min(riskSubjects.createdAt) }).from(riskSubjects))[0]?.at;

export const isShared = async (db: Db): Promise<boolean> => (await db.$count(workspaces)) > 1;

/** A backup holds every workspace, so it is an admin's only where there is no other. */
export async function assertSoleWorkspace(db: Db): Promise<void> {
  if (await isShared(db))
    throw new Refusal(403, 'shared-server', 'Este servidor atiende a varios estudios: eso lo hace quien lo opera.');
}

async function recording<Result>(step: keyof typeof failures, { log }: Services, work: () => Promise<Result>) {
  try {
    const result = await work();
    failures[step] = null;
    return result;
  } catch (err) {
    log.error({ err }, 'backup failed');
    failures[step] = asRefusal(err)?.message ?? 'Ocurrió un error inesperado.';
    throw err;
  }
}

/** The command reads what it wrote back, so older ones go only after a good one. */
const writeTodays = (services: Services): Promise<KeptBackup> =>
  recording('first', services, async () => {
    const { settings } = services;
    const backup = { path: join(backupsFolder(settings), `sereno-${today()}.sereno-backup`), at: now() };
    await mkdir(backupsFolder(settings), { recursive: true });
    await runCommand(['backup', backup.path]).finally(() => removeAbandonedCopies(settings.dataDir));
    await utimes(backup.path, backup.at, backup.at);
    await remove([...outlived(await keptIn(settings), now()), ...(await keptIn(settings, '\\.partial'))]);
    return backup;
  });

const copyAgain = (services: Services, backup: KeptBackup) =>
  recording('second', services, async () => {
    const second = secondFolder(services.settings);
    if (!second) return;
    await assertSoleWorkspace(services.db);
    await copyTo(second, backup, services);
  }).catch(() => {});

export const backUpNow = (services: Services): Promise<KeptBackup> =>
  turn.runExclusive(async () => {
    const backup = await writeTodays(services);
    await copyAgain(services, backup);
    return backup;
  });

async function backUpIfDue(services: Services): Promise<void> {
  const { db, settings } = services;
  const last = newest(await keptIn(settings));
  // A second folder that was unplugged catches up.
  if (last && msSince(last.at) <= DAY_MS) return turn.runExclusive(() => copyAgain(services, last));
  // With every client deleted they go on, or the last ones would keep those clients for good.
  if ((await firstTaxpayerAt(db)) || (last && (await db.$count(workspaces)) > 0)) await backUpNow(services);
}

async function tellScreens({ db, events }: Services): Promise<void> {
  for (const { id } of await db.select({ id: workspaces.id }).from(workspaces).limit(1))
    events.toWorkspace(id, 'workspaceChanged', { topics: ['settings'], removed: [] });
}

export async function keepBackups(services: Services): Promise<void> {
  const warn = (err: unknown) => services.log.warn({ err }, 'backup upkeep failed');
  const look = () =>
    backUpIfDue(services)
      .catch(warn)
      .then(() => tellScreens(services))
      .catch(warn);
  const sweep = () => removeAbandonedCopies(services.settings.dataDir).catch(warn);
  setTimeout(look, FIRST_LOOK_MS).unref();
  setInterval(look, LOOK_EVERY_MS).unref();
  setInterval(sweep, SWEEP_EVERY_MS).unref();
  await sweep();
  await removeScratchFolders(services.settings);
}

export async function backupState({ db, settings }: Services): Promise<BackupState> {
  const shared = await isShared(db);
  if (shared || settings.databaseUrl) return { first: null, second: null, shared };
  const since = await firstTaxpayerAt(db);
  const describe = (folder: string, last: KeptBackup | undefined, failure: string | null) => ({
    folder,
    lastAt: last?.at.toISOString() ?? null,
    overdue: Boolean(since && msSince(since) > OVERDUE_MS && (!last || msSince(last.at) > OVERDUE_MS)),
    failure,
  });
  const second = secondFolder(settings);
  return {
    shared,
    first: describe(backupsFolder(settings), newest(await keptIn(settings)), failures.first),
    second: second && describe(second.folder, newest(await copiesIn(second)), failures.second),
  };
}
