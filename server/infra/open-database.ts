import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { writeBackup } from './backup/write-backup.ts';
import { type Connection, connect } from './database/connect.ts';
import type { Db } from './database/database.ts';
import { assertKnownVersion, latestSchemaVersion, migrate, schemaVersion } from './database/migrate.ts';
import { readSettings, type Settings } from './settings.ts';

export const backupsFolder = ({ dataDir }: Settings): string => join(dataDir, 'backups');

/** Opens the database at this release's schema. The embedded one, which has no other keeper, is backed up first. */
export async function openDatabase(settings: Settings, options: { shared: boolean }): Promise<Connection> {
  const connection = await connect(settings, options);
  try {
    const version = await schemaVersion(connection.db);
    assertKnownVersion(version);
    if (version === latestSchemaVersion()) return connection;
    if (version > 0 && connection.kind === 'embedded') {
      const folder = backupsFolder(settings);
      mkdirSync(folder, { recursive: true });
      await writeBackup(connection.db, join(folder, `schema-${version}.sereno-backup`));
    }
    await connection.db.transaction((tx) => migrate(tx));
    return connection;
  } catch (error) {
    await connection.close();
    throw error;
  }
}

/** For a command on stored data. It works whether or not `sereno serve` is running. */
export async function withDatabase<Result>(
  work: (db: Db, settings: Settings, connection: Connection) => Promise<Result>,
): Promise<Result> {
  const settings = readSettings();
  const connection = await openDatabase(settings, { shared: true });
  try {
    return await work(connection.db, settings, connection);
  } finally {
    await connection.close();
  }
}
