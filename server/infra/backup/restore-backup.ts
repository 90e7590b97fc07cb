import type { Readable } from 'node:stream';
import { sql } from 'drizzle-orm';
import { type Db, rowsOf } from '../database/database.ts';
import { assertKnownVersion, migrate, schemaVersion } from '../database/migrate.ts';
import { enqueue } from '../queue.ts';
import { Refusal } from '../refusal.ts';
import { resealClaves } from '../sealed-claves.ts';
import { deriveSecrets } from '../secrets.ts';
import type { Services } from '../services.ts';
import { BACKUP_VERSION, damagedBackup, readBackup } from './format.ts';
import { type Table, tablesAt } from './tables.ts';

const BATCH_CHARACTERS = 4_000_000;

/** A server that was started and never used leaves empty tables, which make way for the backup's. */
async function clearEmptyDatabase(tx: Db): Promise<void> {
  const version = await schemaVersion(tx);
  assertKnownVersion(version);
  const tables = tablesAt(version);
  for (const { name } of tables.filter(({ name }) => name === 'workspaces' || name.startsWith('registry'))) {
    if ((await rowsOf(tx, sql`select 1 from ${sql.identifier(name)} limit 1`)).length > 0)
      throw new Refusal(
        409,
        'database-not-empty',
        'La base de datos de destino ya tiene datos. Restaura en una carpeta o base vacía.',
      );
  }
  for (const { name } of tables) await tx.execute(sql`drop table ${sql.identifier(name)} cascade`);
  await tx.execute(sql`drop table if exists drizzle.__drizzle_migrations`);
}

/** The database was empty, so a conflict can only be with a row that a trigger made for an earlier table. */
async function insertRows(tx: Db, table: Table, rows: string[]): Promise<void> {
  const name = sql.identifier(table.name);
  const columns = sql.join(
    table.columns.map((column) => sql.identifier(column)),
    sql`, `,
  );
  await tx.execute(sql`insert into ${name} (${columns}) overriding system value
    select ${columns} from jsonb_populate_recordset(null::${name}, ${`[${rows.join(',')}]`}::text::jsonb) on conflict do nothing`);
}

async function advanceCounters(tx: Db, table: Table): Promise<void> {
  for (const column of table.counters)
    await tx.execute(sql`select setval(pg_get_serial_sequence(${table.name}, ${column}), max(${sql.identifier(column)}))
      from ${sql.identifier(table.name)}`);
}

/**
 * Loads a backup at its own schema version and migrates it, all or nothing. Gives its number of rows.
 * What was sealed under a secret that the backup carries is sealed anew under this server's.
 */
export function restoreBackup(
  { db, secrets }: Pick<Services, 'db' | 'secrets'>,
  source: Readable,
  name: string,
): Promise<number> {
  return db.transaction(async (tx) => {
    let tables: Table[] = [];
    let table: Table | undefined;
    let batch = { rows: [] as string[], characters: 0 };
    let loaded = 0;
    let carried: string[] = [];
    const flush = async () => {
      if (table && batch.rows.length > 0) await insertRows(tx, table, batch.rows);
      batch = { rows: [], characters: 0 };
    };

    for await (const entry of readBackup(source, name)) {
      if (typeof entry === 'string') {
        batch.rows.push(entry);
        batch.characters += entry.length;
        if (batch.characters > BATCH_CHARACTERS) await flush();
        continue;
      }
      await flush();
      if ('format' in entry) {
        assertKnownVersion(entry.version > BACKUP_VERSION ? Number.POSITIVE_INFINITY : entry.schemaVersion);
        await clearEmptyDatabase(tx);
        await migrate(tx, entry.schemaVersion);
        tables = tablesAt(entry.schemaVersion);
      } else if ('table' in entry) {
        table = tables.find((each) => each.name === entry.table);
        if (!table) throw damagedBackup(name);
      } else if ('job' in entry) await enqueue(tx, entry.job, entry.job.data, { priority: entry.job.priority });
      else if ('rows' in entry) loaded = entry.rows;
      else carried = entry.secrets;
    }

    for (const each of tables) await advanceCounters(tx, each);
    await migrate(tx);
    for (const secret of carried) await resealClaves(tx, deriveSecrets(secret), secrets);
    return loaded;
  });
}
