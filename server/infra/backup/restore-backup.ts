import { createReadStream } from 'node:fs';
import { pipeline } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { sql } from 'drizzle-orm';
import { type Db, rowsOf } from '../database/database.ts';
import { assertKnownVersion, migrate, schemaVersion } from '../database/migrate.ts';
import type { Queue } from '../queue.ts';
import { Refusal } from '../refusal.ts';
import { BACKUP_VERSION, backupHeader, backupMarker } from './format.ts';
import { type Table, tablesAt } from './tables.ts';

const BATCH_CHARACTERS = 4_000_000;

const damaged = (file: string) =>
  new Refusal(
    400,
    'bad-backup',
    `«${file}» no es un respaldo de Sereno, o está dañado o incompleto. No se restauró nada.`,
  );

/** Not `readline`, which also ends a line at U+2028, a character that a name may hold. */
async function* linesOf(file: string): AsyncGenerator<string> {
  let rest = '';
  try {
    for await (const chunk of pipeline(createReadStream(file), createGunzip().setEncoding('utf8'), () => {})) {
      const lines = (chunk as string).split('\n');
      lines[0] = rest + lines[0];
      rest = lines.pop() ?? '';
      yield* lines;
    }
  } catch {
    throw damaged(file);
  }
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}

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

/** Loads a backup at its own schema version and migrates it, all or nothing. Gives its number of rows. */
export function restoreBackup(db: Db, queue: Queue, file: string): Promise<number> {
  return db.transaction(async (tx) => {
    const lines = linesOf(file);
    const header = backupHeader.safeParse(parseJson((await lines.next()).value ?? '')).data;
    if (!header) throw damaged(file);
    assertKnownVersion(header.version > BACKUP_VERSION ? Number.POSITIVE_INFINITY : header.schemaVersion);
    await clearEmptyDatabase(tx);
    await migrate(tx, header.schemaVersion);

    const tables = tablesAt(header.schemaVersion);
    let table: Table | undefined;
    let batch = { rows: [] as string[], characters: 0 };
    let loaded = 0;
    let promised: number | undefined;
    const flush = async () => {
      if (table && batch.rows.length > 0) {
        await insertRows(tx, table, batch.rows);
        loaded += batch.rows.length;
      }
      batch = { rows: [], characters: 0 };
    };

    for await (const line of lines) {
      if (line.startsWith('[')) {
        batch.rows.push(line.slice(1, -1));
        batch.characters += line.length;
        if (batch.characters > BATCH_CHARACTERS) await flush();
        continue;
      }
      await flush();
      const marker = backupMarker.safeParse(parseJson(line)).data;
      if (!marker) throw damaged(file);
      if ('table' in marker) table = tables.find(({ name }) => name === marker.table);
      else if ('job' in marker) await queue.send(tx, marker.job, marker.job.data, { priority: marker.job.priority });
      else promised = marker.rows;
    }
    if (loaded !== promised) throw damaged(file);

    for (const each of tables) await advanceCounters(tx, each);
    await migrate(tx);
    return loaded;
  });
}
