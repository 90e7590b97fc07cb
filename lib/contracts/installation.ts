import { z } from 'zod';
import { instant } from './scalars.ts';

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
export const backupState = z.object({ first: backupFolder.nullable(), second: backupFolder.nullable() });

export type BackupState = z.infer<typeof backupState>;
