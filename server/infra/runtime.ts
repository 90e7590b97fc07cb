import { createCpuPool } from './cpu/pool.ts';
import { startJobRunner } from './job-runner.ts';
import { createLog } from './log.ts';
import { openDatabase } from './open-database.ts';
import type { Job } from './queue.ts';
import { loadSecrets } from './root-secret.ts';
import type { Settings } from './settings.ts';
import { createHub } from './socket/hub.ts';

/** What `sereno serve` and `sereno worker` both stand on. */
export async function startRuntime(settings: Settings, jobs: Job[]) {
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
