import { existsSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import { formatCount } from '../../lib/domain/pesos.ts';
import { writeBackup } from '../infra/backup/write-backup.ts';
import type { Db } from '../infra/database/database.ts';
import { withCopy } from '../infra/database/embedded/folder-copy.ts';
import { withDatabase } from '../infra/open-database.ts';
import { Refusal } from '../infra/refusal.ts';
import { secretFile } from '../infra/root-secret.ts';
import { onStopSignal } from './stop-signals.ts';

export async function run(file: string): Promise<void> {
  if (!existsSync(dirname(file)) || statSync(file, { throwIfNoEntry: false })?.isDirectory())
    throw new Refusal(
      400,
      'bad-path',
      `No se puede escribir «${file}»: indica un archivo dentro de una carpeta que exista.`,
    );
  // An exit, unlike a signal, lets it remove what it had half written.
  onStopSignal(() => process.exit(1));
  await withDatabase(async (db, settings, connection) => {
    const write = (source: Db) => writeBackup(source, file);
    const inUse = connection.kind === 'embedded' && connection.borrowed;
    if (inUse)
      console.log('Sereno está en uso: se respalda una copia de sus datos, y puede pausarse un instante al tomarla.');
    const rows = await (inUse ? withCopy(db, settings, write) : write(db));
    console.log(
      `Respaldo escrito en ${file} (${formatCount(rows, 'fila')}). Contiene datos tributarios sin cifrar: guárdalo bien.`,
    );
    console.log(
      `El respaldo no incluye el secreto (${settings.secret ? 'SERENO_SECRET' : secretFile(settings)}). Guárdalo aparte:`,
    );
    console.log('sin él todo se abre igual, pero hay que ingresar de nuevo las claves tributarias.');
  });
}
