import { createReadStream, createWriteStream, rmSync, statSync } from 'node:fs';
import { rename } from 'node:fs/promises';
import { pipeline } from 'node:stream/promises';
import { createGzip } from 'node:zlib';
import { sql } from 'drizzle-orm';
import { now } from '../clock.ts';
import { type Db, rowsOf } from '../database/database.ts';
import { schemaVersion } from '../database/migrate.ts';
import { cannotWrite } from '../failures.ts';
import { unfinishedJobs } from '../unfinished-jobs.ts';
import { BACKUP_FORMAT, BACKUP_VERSION, markerLine, readBackup } from './format.ts';
import { tablesAt } from './tables.ts';

/** Few, because one row may hold a month's documents. */
const ROWS_AT_ONCE = 100;

async function* backupLines(tx: Db, tally: { rows: number }): AsyncGenerator<string> {
  const version = await schemaVersion(tx);
  yield markerLine({
    format: BACKUP_FORMAT,
    version: BACKUP_VERSION,
    schemaVersion: version,
    createdAt: now().toISOString(),
  });
  for (const { name } of tablesAt(version)) {
    yield markerLine({ table: name });
    // The database writes and reads the JSON, so no value passes through a JavaScript number or date.
    await tx.execute(
      sql`declare backup no scroll cursor for select to_jsonb(backed_up)::text as json from ${sql.identifier(name)} backed_up`,
    );
    for (;;) {
      const rows = await rowsOf<{ json: string }>(tx, sql.raw(`fetch ${ROWS_AT_ONCE} from backup`));
      if (rows.length === 0) break;
      tally.rows += rows.length;
      for (const { json } of rows) yield `[${json}]\n`;
    }
    await tx.execute(sql`close backup`);
  }
  for (const { name, data, priority } of await unfinishedJobs(tx))
    yield markerLine({ job: { name, data: data ?? {}, priority } });
  yield markerLine(tally);
}

/** The file appears, or is replaced, only once `write` has made it whole under another name. */
export async function writeWhole(file: string, write: (staged: string) => Promise<void>): Promise<void> {
  const staged = `${file}.partial`;
  const discard = () => statSync(staged, { throwIfNoEntry: false })?.isFile() && rmSync(staged);
  process.once('exit', discard);
  await write(staged)
    .then(() => rename(staged, file))
    .catch(cannotWrite(file))
    .finally(() => {
      process.off('exit', discard);
      discard();
    });
}

/** Writes one consistent moment of the database, reads it back, and gives its number of rows. */
export async function writeBackup(db: Db, file: string): Promise<number> {
  const tally = { rows: 0 };
  await writeWhole(file, async (staged) => {
    await db.transaction(
      (tx) =>
        pipeline(
          backupLines(tx, tally),
          createGzip({ level: 1 }),
          createWriteStream(staged, { mode: 0o600, flush: true }),
        ),
      { isolationLevel: 'repeatable read', accessMode: 'read only' },
    );
    for await (const _ of readBackup(createReadStream(staged), file));
  });
  return tally.rows;
}
