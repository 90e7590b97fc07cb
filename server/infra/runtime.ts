import { createCpuPool } from './cpu/pool.ts';
import type { Connection } from './database/connect.ts';
import { type JobRunner, startJobRunner } from './job-runner.ts';
import { createLog } from './log.ts';
import { openDatabase } from './open-database.ts';
import type { Job } from './queue.ts';
import { loadSecrets } from './root-secret.ts';
import type { Services } from './services.ts';
import type { Settings } from './settings.ts';
import { createHub, type Hub } from './socket/hub.ts';

export interface Runtime {
  services: Services;
  connection: Connection;
  hub: Hub;
  runner: JobRunner;
  close(): Promise<void>;
}

/** What `sereno serve` and `sereno worker` both stand on. */
export async function startRuntime(settings: Settings, jobs: Job[]): Promise<Runtime> {
  const log = createLog(settings);
  const connection = await openDatabase(settings, { shared: false });
  const runner = await startJobRunner(connection, jobs, log);
  const hub = createHub(connection, log);
  const cpu = createCpuPool();
  return {
    services: {
      settings,
      log,
      db: connection.db,
      events: hub.events,
      secrets: loadSecrets(settings),
      cpu,
    },
    connection,
    hub,
    runner,
    async close() {
      await runner.close();
      await cpu.close();
      await hub.close();
      await connection.close();
    },
  };
}
