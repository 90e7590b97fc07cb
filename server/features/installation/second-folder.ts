import { existsSync, readFileSync } from 'node:fs';
import { rm, utimes, writeFile } from 'node:fs/promises';
import { basename, isAbsolute, join, relative } from 'node:path';
import { writeWhole } from '../../infra/backup/write-backup.ts';
import { now } from '../../infra/clock.ts';
import { cpuModule } from '../../infra/cpu/pool.ts';
import { Refusal } from '../../infra/refusal.ts';
import { readRootSecrets } from '../../infra/root-secret.ts';
import type { Services } from '../../infra/services.ts';
import type { Settings } from '../../infra/settings.ts';
import { backupsIn, type KeptBackup, outlived, remove } from './kept-backups.ts';

export const encryption = cpuModule<typeof import('../../infra/backup/encrypted-copy.ts')>(
  new URL('../../infra/backup/encrypted-copy.js', import.meta.url),
);

/** A path is this computer's, so it is kept in the data folder and not in the database. */
interface SecondFolder {
  folder: string;
  recipient: string;
}

const choiceFile = ({ dataDir }: Settings) => join(dataDir, 'second-folder.json');

export const secondFolder = (settings: Settings): SecondFolder | null =>
  existsSync(choiceFile(settings)) ? JSON.parse(readFileSync(choiceFile(settings), 'utf8')) : null;

/** In each copy's name, so that two installations may share a folder. */
const keyMark = ({ recipient }: SecondFolder) => recipient.slice(-6);

export const copiesIn = (second: SecondFolder, suffix = '') =>
  backupsIn(second.folder, new RegExp(`\\.${keyMark(second)}\\.age${suffix}$`));

/** Copies that backup unless it is there already, and only then lets older copies go. */
export async function copyTo(second: SecondFolder, backup: KeptBackup, { cpu, settings }: Services): Promise<void> {
  const file = join(second.folder, `${basename(backup.path)}.${keyMark(second)}.age`);
  // Some file systems date a file to two seconds.
  const isCurrent = ({ path, at }: KeptBackup) => path === file && Math.abs(at.getTime() - backup.at.getTime()) <= 2000;
  if ((await copiesIn(second)).some(isCurrent)) return;
  await writeWhole(file, async (to) => {
    const job = { from: backup.path, to, recipient: second.recipient, secrets: readRootSecrets(settings) };
    if (!(await cpu.run(encryption, 'encryptBackup', job)))
      throw new Refusal(502, 'bad-copy', `Lo escrito en «${second.folder}» no se lee igual: revisa ese disco.`);
    await utimes(to, backup.at, backup.at);
  });
  await remove([...outlived(await copiesIn(second), now()), ...(await copiesIn(second, '\\.partial'))]);
}

/** Takes effect only once that folder holds a copy. Gives the recovery key, which is kept nowhere. */
export async function chooseSecondFolder(services: Services, typed: string, backup: () => Promise<KeptBackup>) {
  // Windows' "Copy as path" adds quotes.
  const folder = typed.trim().replace(/^"(.*)"$/, '$1');
  if (!isAbsolute(folder) || !existsSync(folder))
    throw new Refusal(
      400,
      'bad-folder',
      `No existe la carpeta «${folder}» en el equipo del servidor. Escribe su ruta completa.`,
    );
  const fromData = relative(services.settings.dataDir, folder);
  if (!fromData.startsWith('..') && !isAbsolute(fromData))
    throw new Refusal(400, 'bad-folder', 'Esa carpeta está dentro de la de datos, y se perdería con ella. Elige otra.');
  const { recoveryKey, recipient } = await services.cpu.run(encryption, 'newRecoveryKey', undefined);
  await copyTo({ folder, recipient }, await backup(), services);
  await writeWhole(choiceFile(services.settings), (staged) =>
    writeFile(staged, JSON.stringify({ folder, recipient }), { flush: true }),
  );
  return recoveryKey;
}

export const forgetSecondFolder = (settings: Settings): Promise<void> => rm(choiceFile(settings), { force: true });
