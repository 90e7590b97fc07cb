import type { Client } from './client.ts';
import { eventually } from './eventually.ts';
import type { TestServer } from './server.ts';

const BUSY = `select 1 from pgboss.job where name = 'monitoring' and state <= 'active'
  union all select 1 from pipelines where status < 5`;

/** Two of the schedule's ticks, as two nodes would give, without waiting for the clock. Resolves once all is quiet. */
export async function monitoringTick(server: TestServer) {
  await server.sql(`insert into pgboss.job (name, data) values ('monitoring', '{}'), ('monitoring', '{}')`);
  await eventually(async () => (await server.sql(BUSY)).length === 0);
}

/** Moves the last turn of a user's workspace into the past. */
export const sleepThrough = (server: TestServer, client: Client, days: number) =>
  server.sql(
    `update workspaces set last_monitored_at = last_monitored_at - make_interval(days => $1)
     where id = (select workspace_id from users where id = $2)`,
    [days, client.userId],
  );
