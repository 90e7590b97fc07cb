import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Worker } from 'node:worker_threads';
import type { PGlite } from '@electric-sql/pglite';
import { drizzle } from 'drizzle-orm/pglite';
import { assertDiskSpace } from '../../disk-space.ts';
import { asRefusal, databaseUnavailable } from '../../failures.ts';
import { Refusal } from '../../refusal.ts';
import type { Settings } from '../../settings.ts';
import type { Db } from '../database.ts';
import { databaseFolder, EMBEDDED_MAJOR_VERSION } from './durable-pglite.ts';
import { EmbeddedClient } from './embedded-client.ts';
import { lockFolder } from './folder-lock.ts';
import { accessFile, linkToHolder } from './local-access.ts';
import type { Link, LinkListener } from './protocol.ts';

export interface EmbeddedConnection {
  kind: 'embedded';
  db: Db;
  client: EmbeddedClient;
  /** Another process holds the folder, and is being gone through. */
  borrowed: boolean;
  close(): Promise<void>;
}

const HOLDER_START_MS = 60_000;

function assertSameVersion(dataDir: string): void {
  const file = join(databaseFolder(dataDir), 'PG_VERSION');
  const found = existsSync(file) ? readFileSync(file, 'utf8').trim() : EMBEDDED_MAJOR_VERSION;
  if (found === EMBEDDED_MAJOR_VERSION) return;
  throw new Refusal(
    409,
    'other-database-version',
    `La base de datos de ${dataDir} es de otra versión de PostgreSQL (${found}; esta usa la ${EMBEDDED_MAJOR_VERSION}). ` +
      'Ejecuta «sereno backup» con la versión de Sereno que la creó, y «sereno restore» con esta en una carpeta nueva.',
  );
}

function linkToThread(settings: Settings, listener: LinkListener): Link {
  const workerData = { dataDir: settings.dataDir };
  // While the young generation is as large as this thread's small heap, V8 starts a full collection as soon as one ends.
  const resourceLimits = { maxYoungGenerationSizeMb: 6 };
  const thread = new Worker(new URL('./thread.js', import.meta.url), { workerData, resourceLimits });
  let failure: unknown;
  thread.on('message', listener.onReply);
  thread.on('error', (error) => {
    failure = error;
  });
  thread.on('exit', () => {
    try {
      assertDiskSpace(settings);
      listener.onLost(failure instanceof Error ? failure : databaseUnavailable());
    } catch (error) {
      listener.onLost(asRefusal(error) ?? databaseUnavailable());
    }
  });
  return { send: (request) => thread.postMessage(request), close: async () => void (await thread.terminate()) };
}

function connection(client: EmbeddedClient, borrowed: boolean, close: () => Promise<void>): EmbeddedConnection {
  return {
    kind: 'embedded',
    client,
    borrowed,
    close,
    db: drizzle({ client: client as unknown as PGlite, casing: 'snake_case' }) as Db,
  };
}

function holdFolder(settings: Settings): EmbeddedConnection | null {
  const release = lockFolder(settings.dataDir);
  if (!release) return null;
  assertSameVersion(settings.dataDir);
  rmSync(accessFile(settings.dataDir), { force: true });
  let threads = 0;
  const client = new EmbeddedClient(async (listener) => {
    // A thread that a full disk stopped would only stop again.
    if (threads++ > 0) assertDiskSpace(settings);
    return linkToThread(settings, listener);
  });
  return connection(client, false, async () => {
    await client.close(true);
    rmSync(accessFile(settings.dataDir), { force: true });
    release();
  });
}

async function joinHolder(settings: Settings): Promise<EmbeddedConnection | null> {
  const client = new EmbeddedClient((listener) => linkToHolder(settings.dataDir, listener));
  return client.query('select 1').then(
    () => connection(client, true, () => client.close(false)),
    () => null,
  );
}

/** Holds the data folder. If another process does, a `shared` opening goes through it, and any other is refused. */
export async function openEmbedded(settings: Settings, shared: boolean): Promise<EmbeddedConnection> {
  const giveUpAt = Date.now() + (shared ? HOLDER_START_MS : 0);
  do {
    const opened = holdFolder(settings) ?? (shared ? await joinHolder(settings) : null);
    if (opened) return opened;
    await sleep(200);
  } while (Date.now() < giveUpAt);
  throw new Refusal(
    409,
    'folder-in-use',
    `Otro proceso de Sereno ya está usando la carpeta de datos ${settings.dataDir}. Detenlo primero, o indica otra con SERENO_DATA_DIR.`,
  );
}
