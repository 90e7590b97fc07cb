import { open } from 'node:fs/promises';
import { join } from 'node:path';
import type { BulkLists } from '../../../lib/contracts/installation.ts';
import { restoreBackup } from '../../infra/backup/restore-backup.ts';
import { today } from '../../infra/clock.ts';
import type { Feature } from '../../infra/feature.ts';
import { isLocalRequest } from '../../infra/http/access.ts';
import type { Handlers, SignedInUser } from '../../infra/http/api.ts';
import { Refusal } from '../../infra/refusal.ts';
import { markUnreadableClaves } from '../../infra/sealed-claves.ts';
import type { Services } from '../../infra/services.ts';
import { assertMaySetUp, recordAudit, requirePassword } from '../accounts/index.ts';
import { LIST_TITLES, registryState } from '../clients/index.ts';
import { assertSoleWorkspace, backUpNow, backupState, isShared } from './daily-backups.ts';
import { incomingFile, withScratchFolder } from './incoming-file.ts';
import { runCommand } from './run-command.ts';
import { chooseSecondFolder, forgetSecondFolder } from './second-folder.ts';

function backupRoutes(services: Services): Handlers {
  const { db, settings } = services;
  async function assertDaily() {
    await assertSoleWorkspace(db);
    if (settings.databaseUrl)
      throw new Refusal(409, 'on-postgres', 'Con PostgreSQL, los respaldos diarios son de quien opera esa base.');
  }
  const noteChange = (user: SignedInUser, detail: string) => recordAudit(db, user, 'settings-changed', detail);
  return {
    getBackups: () => backupState(services),
    async backUpNow() {
      await assertDaily();
      await backUpNow(services);
      return backupState(services);
    },
    async downloadBackup({ user, body, ip }) {
      await assertSoleWorkspace(db);
      await requirePassword(db, user.email, body.password, ip);
      await recordAudit(db, user, 'export', 'Respaldo de todos los datos');
      const name = `sereno-${today()}.sereno-backup`;
      // An open file outlives its deletion.
      const file = await withScratchFolder(settings, async (folder) => {
        await runCommand(['backup', join(folder, name)]);
        return open(join(folder, name));
      });
      return { name, bytes: file.createReadStream() };
    },
    async chooseSecondFolder({ user, body, ip }) {
      await assertDaily();
      await requirePassword(db, user.email, body.password, ip);
      const recoveryKey = await chooseSecondFolder(services, body.folder, () => backUpNow(services));
      await noteChange(user, `Segunda carpeta de respaldos: ${body.folder}`);
      return { recoveryKey };
    },
    async forgetSecondFolder({ user }) {
      await assertDaily();
      await forgetSecondFolder(settings);
      await noteChange(user, 'Sin segunda carpeta de respaldos');
      return backupState(services);
    },
  };
}

const restoreRoute = (services: Services, features: Feature[]): Handlers => ({
  async restoreBackup(request) {
    const { db, secrets, settings } = services;
    const incoming = await incomingFile(request, settings);
    await assertMaySetUp(db, services, isLocalRequest(request.raw), incoming.field('setupToken'));
    const { openBackup } = await import('../../infra/backup/encrypted-copy.ts');
    await withScratchFolder(settings, async (folder) => {
      const source = await openBackup(await incoming.save(folder), incoming.name, async () =>
        incoming.field('recoveryKey'),
      );
      await restoreBackup(services, source, incoming.name);
    });
    for (const feature of features) await feature.upgrade?.(services);
    return { unreadableClaves: await markUnreadableClaves(db, secrets) };
  },
});

function listRoutes({ db, events, settings }: Services): Handlers {
  let progress: BulkLists['progress'] = null;
  return {
    async getBulkLists() {
      const imported = Object.values(await registryState(db));
      const lists = Object.entries(LIST_TITLES).map(([name, title]) => {
        const found = imported.find(({ list }) => list === name);
        return { title, importedAt: found?.importedAt.toISOString() ?? null, taxpayers: found?.taxpayers ?? null };
      });
      return { lists, progress, shared: await isShared(db) };
    },
    async importBulkList(request) {
      await assertSoleWorkspace(db);
      if (progress)
        throw new Refusal(409, 'import-under-way', 'Ya se está importando una nómina. Espera a que termine.');
      const report = (next: BulkLists['progress']) => {
        progress = next;
        events.toWorkspace(request.user.workspaceId, 'workspaceChanged', { topics: ['settings'], removed: [] });
      };
      report({ stage: 'Subiendo', percent: 0 });
      const printed = await withScratchFolder(settings, async (folder) => {
        const path = await (await incomingFile(request, settings)).save(folder);
        return runCommand(['registry', 'import', path], report);
      }).finally(() => report(null));
      await recordAudit(db, request.user, 'settings-changed', 'Importó una nómina del SII');
      return { message: printed.trim() };
    },
  };
}

/** A restore leaves the data as a start finds it, so it is given the features that upgrade it. */
export const installation = (features: Feature[]): Feature => ({
  routes: [backupRoutes, (services) => restoreRoute(services, features), listRoutes],
});
