import type { AddressInfo } from 'node:net';
import type { FastifyInstance } from 'fastify';
import { authenticator, hasAccounts, setupToken } from '../features/accounts/index.ts';
import { FEATURES, JOBS } from '../features/all.ts';
import { keepBackups } from '../features/installation/index.ts';
import { hasKnownHost } from '../infra/http/access.ts';
import { createApi } from '../infra/http/create-api.ts';
import { EXTENSION_FOLDER } from '../infra/package-files.ts';
import { Refusal } from '../infra/refusal.ts';
import { startRuntime } from '../infra/runtime.ts';
import { markUnreadableClaves } from '../infra/sealed-claves.ts';
import type { Services } from '../infra/services.ts';
import { readSettings, type Settings } from '../infra/settings.ts';
import { drainOnSignal, STOP_CHANNEL } from './stop-signals.ts';

async function listen(api: FastifyInstance, { host, port }: Settings): Promise<string> {
  try {
    await api.listen({ host, port });
  } catch (error) {
    const { code, syscall } = error as NodeJS.ErrnoException;
    if (!syscall) throw error;
    const cause = code === 'EADDRINUSE' ? 'otro programa ya usa ese puerto' : code;
    throw new Refusal(409, 'cannot-listen', `No se pudo atender en ${host}:${port}: ${cause}. Cambia HOST o PORT.`);
  }
  const shown = ['0.0.0.0', '::'].includes(host) ? '127.0.0.1' : host;
  return `http://${shown.includes(':') ? `[${shown}]` : shown}:${(api.server.address() as AddressInfo).port}`;
}

async function welcome(address: string, { db, secrets, settings }: Services): Promise<string> {
  const awaitsFirstAccount = settings.signup === 'first' && !(await hasAccounts(db));
  return [
    '',
    `Sereno está listo en ${address}`,
    `Datos: ${settings.databaseUrl ? 'PostgreSQL' : settings.dataDir}`,
    '',
    'Para usar la extensión, abre chrome://extensions, activa el modo de desarrollador,',
    'elige «Cargar extensión sin empaquetar» y selecciona esta carpeta:',
    `  ${EXTENSION_FOLDER}`,
    ...(process.versions.node.startsWith('20.')
      ? [
          '',
          'Node.js 20 ya no recibe correcciones de seguridad. Sereno funciona igual, pero conviene instalar Node.js 24.',
        ]
      : []),
    ...(awaitsFirstAccount
      ? [
          '',
          'Crea la primera cuenta en esa dirección. Desde otro equipo se pide este',
          `código de instalación (setupToken): ${setupToken(secrets)}`,
        ]
      : []),
    '',
  ].join('\n');
}

export async function run(): Promise<void> {
  const settings = readSettings();
  const { services, connection, hub, runner, close } = await startRuntime(settings, JOBS);
  for (const feature of FEATURES) await feature.upgrade?.(services);
  const unreadableClaves = await markUnreadableClaves(services.db, services.secrets);
  if (unreadableClaves > 0) services.log.warn({ unreadableClaves }, 'some claves were sealed under another secret');

  const authenticate = authenticator(services);
  const api = await createApi(services, FEATURES, authenticate);
  hub.serve(api.server, authenticate, (request) => hasKnownHost(request, settings));
  // Fastify's close waits for every open connection.
  api.addHook('preClose', async () => {
    hub.dropSockets();
    setInterval(() => api.server.closeIdleConnections(), 100).unref();
  });
  await runner.work(services);
  const stop = drainOnSignal(services.log, async (patienceMs) => {
    await Promise.all([api.close(), runner.stopWorking(patienceMs)]);
    await close();
  });
  if (connection.kind === 'embedded') {
    await connection.client.listen(STOP_CHANNEL, () => stop('sereno stop'));
    await keepBackups(services);
  }
  console.log(await welcome(await listen(api, settings), services));
}
