import { z } from 'zod';
import { backupState, bulkLists, passwordAgain, secondFolderChoice } from '../installation.ts';
import { count, messageReply } from '../scalars.ts';
import { DERIVED, type RouteTable } from './route.ts';

const setting = { access: 'admin', changes: ['settings'] } as const;

export const installationRoutes = {
  getBackups: {
    at: 'GET /api/installation/backups',
    summary: 'The last good backup in each folder',
    access: 'admin',
    reads: ['settings'],
    reply: backupState,
  },
  backUpNow: {
    ...setting,
    at: 'POST /api/installation/backups',
    summary: "Make today's backup now",
    reply: backupState,
  },
  downloadBackup: {
    at: 'POST /api/installation/backups/download',
    summary: 'Download a new backup of all the data',
    access: 'admin',
    reads: [],
    body: passwordAgain,
    reply: 'file',
  },
  chooseSecondFolder: {
    ...setting,
    at: 'PUT /api/installation/backups/second-folder',
    summary: 'Copy each backup, encrypted, to another folder. The recovery key is given only here',
    body: secondFolderChoice,
    reply: z.object({ recoveryKey: z.string() }),
  },
  forgetSecondFolder: {
    ...setting,
    at: 'DELETE /api/installation/backups/second-folder',
    summary: 'Stop copying to the second folder, whose copies stay',
    reply: backupState,
  },
  restoreBackup: {
    at: 'POST /api/installation/restore',
    summary: 'Restore the `file` of a form into a server with no accounts. `recoveryKey` and `setupToken` go before it',
    access: 'cookie',
    changes: [],
    form: true,
    reply: z.object({ unreadableClaves: count }),
  },
  getBulkLists: {
    at: 'GET /api/installation/bulk-lists',
    summary: "The SII's bulk lists in use, and the import under way",
    access: 'admin',
    reads: ['settings'],
    reply: bulkLists,
  },
  importBulkList: {
    at: 'POST /api/installation/bulk-lists',
    summary: "Import one of the SII's bulk lists, as the `file` of a form",
    access: 'admin',
    changes: ['settings', 'subjects', ...DERIVED],
    form: true,
    reply: messageReply,
  },
} as const satisfies RouteTable;
