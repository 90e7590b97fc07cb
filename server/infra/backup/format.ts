import { z } from 'zod';

/** A backup is gzipped JSON lines: a header, each table's heading and rows, the waiting jobs, and a trailer. */
export const BACKUP_FORMAT = 'sereno-backup';
export const BACKUP_VERSION = 1;

export const backupHeader = z.object({
  format: z.literal(BACKUP_FORMAT),
  version: z.number().int(),
  schemaVersion: z.number().int().min(1),
  createdAt: z.string(),
});

/** Any other line is a row of the last heading's table, as an array that holds one object. */
export const backupMarker = z.union([
  z.object({ table: z.string() }),
  z.object({ job: z.object({ name: z.string(), data: z.looseObject({}), priority: z.number() }) }),
  z.object({ rows: z.number().int() }),
]);

export type BackupHeader = z.infer<typeof backupHeader>;
export type BackupMarker = z.infer<typeof backupMarker>;
