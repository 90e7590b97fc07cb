import { rootCause } from '../failures.ts';
import { Refusal } from '../refusal.ts';
import type { Settings } from '../settings.ts';
import type { EmbeddedConnection } from './embedded/open-embedded.ts';
import { schemaVersion } from './migrate.ts';
import type { openPostgres } from './postgres.ts';

export type Connection = EmbeddedConnection | ReturnType<typeof openPostgres>;

/** Opens the database as it is, with no migration. A `shared` opening also works while `sereno serve` runs. */
export async function connect(settings: Settings, { shared }: { shared: boolean }): Promise<Connection> {
  const connection = settings.databaseUrl
    ? (await import('./postgres.ts')).openPostgres(settings.databaseUrl)
    : await (await import('./embedded/open-embedded.ts')).openEmbedded(settings, shared);
  try {
    await schemaVersion(connection.db);
    return connection;
  } catch (error) {
    await connection.close();
    const cause = rootCause(error);
    if (cause instanceof Refusal && cause.code === 'disk-full') throw cause;
    const place = settings.databaseUrl ? 'DATABASE_URL' : settings.dataDir;
    throw new Refusal(
      503,
      'database-unavailable',
      `No se pudo abrir la base de datos de ${place}: ${cause.message || cause.code}`,
    );
  }
}
