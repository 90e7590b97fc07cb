import { readdir, rm, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { BACKUP_DAYS } from '../../../lib/domain/backups.ts';

export const DAY_MS = 86_400_000;
const DAILY_DAYS = 7;
/** Whatever the clock says, or however long the computer was off. */
const ALWAYS_KEPT = 3;

export interface KeptBackup {
  path: string;
  at: Date;
}

/** Those of a folder whose name matches, newest first. Any other file there is somebody else's. */
export async function backupsIn(folder: string, pattern: RegExp): Promise<KeptBackup[]> {
  const names = await readdir(folder).catch((): string[] => []);
  const paths = names.filter((name) => pattern.test(name)).map((name) => join(folder, name));
  const found = await Promise.all(paths.map(async (path) => ({ path, at: (await stat(path)).mtime })));
  return found.sort((a, b) => b.at.getTime() - a.at.getTime());
}

/** Of backups given newest first, all of the last days stay, and the first of each week before. */
export function outlived(backups: KeptBackup[], now: Date): KeptBackup[] {
  const weekOf = ({ at }: KeptBackup) => Math.floor(at.getTime() / (7 * DAY_MS));
  return backups.filter((backup, index) => {
    const days = (now.getTime() - backup.at.getTime()) / DAY_MS;
    const before = backups[index + 1];
    const opensWeek = !before || weekOf(before) !== weekOf(backup);
    return index >= ALWAYS_KEPT && days > (opensWeek ? BACKUP_DAYS - 1 : DAILY_DAYS);
  });
}

export const remove = (backups: KeptBackup[]) => Promise.all(backups.map(({ path }) => rm(path, { force: true })));
