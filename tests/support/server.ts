import { randomUUID } from 'node:crypto';
import { Client, PASSWORD, succeeded } from './client.ts';
import { clockAt, DEFAULT_CLOCK } from './clock.ts';
import { runSereno, spawnSereno } from './sereno-process.ts';
import { createStorage, type DatabaseKind, type Storage } from './storage.ts';

interface ServerOptions {
  /** By default sign-up is open, online sources are off, and the port is any free one. */
  env?: Record<string, string | undefined>;
  database?: DatabaseKind;
  /** Another server's, for a second node. Whoever made it removes it. */
  storage?: Storage;
  /** Another installation's command line. */
  main?: string;
}

/** A real `sereno serve` process, with a database of its own. */
export async function startServer(options: ServerOptions = {}) {
  const storage = options.storage ?? (await createStorage(options.database));
  const env = {
    PORT: '0',
    SERENO_SIGNUP: 'open',
    SERENO_SII_PACE_MS: '0',
    ...DEFAULT_CLOCK,
    ...storage.env,
    ...options.env,
  };
  let earlierLogs = '';
  let current = spawnSereno(['serve'], env, options.main);
  const ready = async () => (await current.printed(/listo en (http:\S+)/))[1];
  const url = await ready();
  env.PORT = new URL(url).port;

  return {
    url,
    env,
    storage,
    dataDir: storage.dataDir,
    sql: storage.sql,
    pid: () => current.child.pid,
    logs: () => earlierLogs + current.logs(),
    /** Runs another command on the same data. */
    cli: (args: string[], extraEnv = {}, input = '') => runSereno(args, { ...env, ...extraEnv }, input),
    anonymous: () => new Client(url),
    /** A signed-in admin of a new workspace, or with `invitation` a member of that one. */
    async signUp(fields: { name?: string; email?: string; invitation?: string } = {}) {
      const client = new Client(url);
      client.email = fields.email ?? `analista-${randomUUID().slice(0, 8)}@estudio.example`;
      succeeded(
        await client.post('/api/subscriptions/signup', {
          name: 'Ana Lista',
          password: PASSWORD,
          ...fields,
          email: client.email,
        }),
      );
      return client;
    },
    /** Ends the process and keeps its data. Gives `{status}`. */
    kill: (signal: NodeJS.Signals = 'SIGKILL') => current.signal(signal),
    /** Starts again on the same port and data, after a SIGTERM if it still runs. */
    async restart(changedEnv = {}) {
      await current.signal('SIGTERM');
      earlierLogs += current.logs();
      current = spawnSereno(['serve'], Object.assign(env, changedEnv), options.main);
      await ready();
    },
    /** Restarts on another day, as `clockAt` reads it. Sessions last, and whatever is scheduled runs. */
    setClock(time: string) {
      return this.restart(clockAt(time));
    },
    /** What its clock reads. */
    now: () => new Date(Date.now() + Number(env.SERENO_CLOCK_OFFSET_MS)),
    async stop() {
      await current.signal('SIGKILL');
      if (!options.storage) await storage.remove();
    },
  };
}

export type TestServer = Awaited<ReturnType<typeof startServer>>;

/** A real `sereno worker` on a server's PostgreSQL database. */
export async function startWorker(server: TestServer) {
  const worker = spawnSereno(['worker'], server.env);
  await worker.printed(/listo/);
  return worker;
}
