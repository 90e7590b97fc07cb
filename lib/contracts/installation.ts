import { z } from 'zod';
import { count, instant } from './scalars.ts';

const backupFolder = z.object({
  folder: z.string(),
  /** Of the last backup that was read back whole. */
  lastAt: instant.nullable(),
  /** There are clients, and no backup of the last three days. */
  overdue: z.boolean(),
  /** Why the last attempt failed. */
  failure: z.string().nullable(),
});

/** `first` is null on PostgreSQL, which its own keeper backs up. */
export const backupState = z.object({
  first: backupFolder.nullable(),
  second: backupFolder.nullable(),
  /** The server has other workspaces, so its backups are its operator's. */
  shared: z.boolean(),
});

export type BackupState = z.infer<typeof backupState>;

export const passwordAgain = z.object({ password: z.string().max(1024) });

export const secondFolderChoice = passwordAgain.extend({ folder: z.string().max(1024) });

export const bulkLists = z.object({
  lists: z.array(z.object({ title: z.string(), importedAt: instant.nullable(), taxpayers: count.nullable() })),
  /** The import under way, with the share of its stage that is done. */
  progress: z.object({ stage: z.string(), percent: count }).nullable(),
  /** The server has other workspaces, so only its operator imports. */
  shared: z.boolean(),
});

export type BulkLists = z.infer<typeof bulkLists>;
