import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { basename } from 'node:path';
import { formatCount } from '../../lib/domain/pesos.ts';
import { LIST_TITLES, publishList, readLists } from '../features/clients/index.ts';
import { withDatabase } from '../infra/open-database.ts';
import { Refusal } from '../infra/refusal.ts';

/** One line rewritten on a terminal. Each tenth is a line in a log, or a message to the server that runs this command. */
function progressLine(label: string): (share: number, rows: number) => void {
  const { isTTY } = process.stderr;
  const step = isTTY ? 1 : 10;
  let shown = -1;
  return (share, rows) => {
    const percent = Math.floor((share * 100) / step) * step;
    if (percent === shown) return;
    shown = percent;
    if (process.send) return void process.send({ stage: label, percent });
    const line = `${label}: ${percent} % (${formatCount(rows, 'fila')})`;
    process.stderr.write(isTTY && percent < 100 ? `${line}\r` : `${line}\n`);
  };
}

const unreadable = (path: string) =>
  new Refusal(400, 'no-file', `No se puede leer «${path}»: no existe, es una carpeta o faltan permisos.`);

async function read(path: string, size: number) {
  const stream = createReadStream(path);
  const show = progressLine('Leyendo');
  const onProgress = (rows: number, share = stream.bytesRead / (size || Number.POSITIVE_INFINITY)) =>
    show(Math.min(0.99, share), rows);
  const collected = await readLists(basename(path), stream, onProgress).catch((error) => {
    throw error.syscall ? unreadable(path) : error;
  });
  show(1, collected.rows);
  return collected;
}

export async function run(path: string): Promise<void> {
  const file = await stat(path).catch(() => null);
  if (!file || file.isDirectory()) throw unreadable(path);
  // Creating the embedded database takes more memory than the whole import, so it is done, and let go of, first.
  await withDatabase(async () => {});

  const { lists, firstProblems, problemCount } = await read(path, file.size);
  for (const { member, line, message } of firstProblems) console.error(`${member}, línea ${line}: ${message}`);
  if (problemCount) console.error(`Sin importar: ${formatCount(problemCount, 'fila ilegible', 'filas ilegibles')}.`);

  await withDatabase(async (db) => {
    for (const collected of lists) {
      const { list, year, lines } = collected;
      const show = progressLine('Guardando');
      const taxpayers = await publishList(db, collected, (stored) => show(stored / lines.lineCount, stored));
      const title = year ? `${LIST_TITLES[list]} de ${year}` : LIST_TITLES[list];
      console.log(`Se importó la ${title}: ${formatCount(taxpayers, 'contribuyente')}.`);
    }
  });
}
