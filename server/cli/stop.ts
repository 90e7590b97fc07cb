import { setTimeout as sleep } from 'node:timers/promises';
import { openEmbedded } from '../infra/database/embedded/open-embedded.ts';
import { Refusal } from '../infra/refusal.ts';
import { readSettings } from '../infra/settings.ts';
import { STOP_CHANNEL } from './stop-signals.ts';

const ASK_EVERY_MS = 300;
const ATTEMPTS = 200;

/** Asks through the database, since Windows has no signal that a process can catch. A server still starting hears a later request. */
export async function run(): Promise<void> {
  const settings = readSettings();
  if (settings.databaseUrl)
    throw new Refusal(
      400,
      'on-postgres',
      'Con PostgreSQL ningún proceso ocupa la carpeta de datos: detén cada uno con SIGTERM.',
    );
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    const { borrowed, client, close } = await openEmbedded(settings, true);
    if (borrowed) await client.exec(`notify ${STOP_CHANNEL}`).catch(() => {});
    await close();
    if (!borrowed) return console.log(attempt > 0 ? 'Sereno se detuvo.' : 'Sereno no estaba en marcha.');
    await sleep(ASK_EVERY_MS);
  }
  throw new Refusal(
    409,
    'folder-in-use',
    `Otro proceso de Sereno sigue usando la carpeta de datos ${settings.dataDir}.`,
  );
}
