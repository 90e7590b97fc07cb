import { statSync } from 'node:fs';
import { sql } from 'drizzle-orm';
import { formatCount } from '../../lib/domain/pesos.ts';
import { JOBS } from '../features/all.ts';
import { openBackup } from '../infra/backup/encrypted-copy.ts';
import { restoreBackup } from '../infra/backup/restore-backup.ts';
import { connect } from '../infra/database/connect.ts';
import { rowsOf } from '../infra/database/database.ts';
import { startJobRunner } from '../infra/job-runner.ts';
import { createLog } from '../infra/log.ts';
import { Refusal } from '../infra/refusal.ts';
import { loadSecrets } from '../infra/root-secret.ts';
import { markUnreadableClaves } from '../infra/sealed-claves.ts';
import { readSettings } from '../infra/settings.ts';
import { askSecret } from './ask-secret.ts';

const RUNNING_NODES = sql`select 1 from pg_stat_activity where datname = current_database() and application_name = 'sereno-events'`;

export async function run(file: string): Promise<void> {
  if (!statSync(file, { throwIfNoEntry: false })?.isFile())
    throw new Refusal(404, 'not-found', `No existe el archivo «${file}».`);
  const source = await openBackup(file, file, () => askSecret('Clave de recuperación:'));
  const settings = readSettings();
  const connection = await connect(settings, { shared: false });
  try {
    if (connection.kind === 'postgres' && (await rowsOf(connection.db, RUNNING_NODES)).length > 0)
      throw new Refusal(
        409,
        'database-in-use',
        'Hay procesos de Sereno usando esa base de datos. Detenlos antes de restaurar.',
      );
    const runner = await startJobRunner(connection, JOBS, createLog(settings));
    const target = { db: connection.db, secrets: loadSecrets(settings) };
    const rows = await restoreBackup(target, source, file).finally(runner.close);
    console.log(`Respaldo restaurado (${formatCount(rows, 'fila')}).`);
    const unreadable = await markUnreadableClaves(target.db, target.secrets);
    if (unreadable > 0)
      console.log(
        `Claves tributarias cifradas con otro secreto: ${unreadable}. Quedaron marcadas para ingresarlas de nuevo; también se recuperan si inicias Sereno con el secreto original.`,
      );
  } finally {
    await connection.close();
  }
}
