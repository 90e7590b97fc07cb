import type { Connection } from '../infra/database/connect.ts';
import type { Db } from '../infra/database/database.ts';
import { openDatabase } from '../infra/open-database.ts';
import { readSettings, type Settings } from '../infra/settings.ts';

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
