import { sql } from 'drizzle-orm';
import { readMigrationFiles } from 'drizzle-orm/migrator';
import { MIGRATIONS_FOLDER } from '../package-files.ts';
import { Refusal } from '../refusal.ts';
import { type Db, lockInTransaction, rowsOf } from './database.ts';

// Drizzle's own runner takes no lock and cannot stop at a version, which several nodes and a restore need.
// Its files and its ledger are kept.

const migrations = () => readMigrationFiles({ migrationsFolder: MIGRATIONS_FOLDER });

/** A schema's version is its number of migrations. */
export const latestSchemaVersion = (): number => migrations().length;

export async function schemaVersion(db: Db): Promise<number> {
  const [ledger] = await rowsOf<{ found: boolean }>(
    db,
    sql`select to_regclass('drizzle.__drizzle_migrations') is not null as found`,
  );
  if (!ledger?.found) return 0;
  const [row] = await rowsOf<{ version: number }>(
    db,
    sql`select count(*)::int as version from drizzle.__drizzle_migrations`,
  );
  return row?.version ?? 0;
}

export function assertKnownVersion(version: number): void {
  if (version > latestSchemaVersion())
    throw new Refusal(
      409,
      'newer-data',
      'Estos datos son de una versión más nueva de Sereno. Actualiza Sereno para abrirlos.',
    );
}

export async function migrate(tx: Db, toVersion = latestSchemaVersion()): Promise<void> {
  await lockInTransaction(tx, 'migrations');
  await tx.execute(sql`create schema if not exists drizzle`);
  await tx.execute(
    sql`create table if not exists drizzle.__drizzle_migrations (id serial primary key, hash text not null, created_at bigint)`,
  );
  for (const migration of migrations().slice(await schemaVersion(tx), toVersion)) {
    // A table with deferred triggers still to fire, after a restore or an earlier migration, cannot be altered.
    await tx.execute(sql`set constraints all immediate`);
    for (const statement of migration.sql) await tx.execute(sql.raw(statement));
    await tx.execute(
      sql`insert into drizzle.__drizzle_migrations (hash, created_at) values (${migration.hash}, ${migration.folderMillis})`,
    );
  }
}
