import { type SQL, sql } from 'drizzle-orm';
import { type Db, rowsOf } from './database/database.ts';

export interface UnfinishedJob {
  id: string;
  name: string;
  /** Differs from `name` for a job that was given up. */
  queue: string;
  data: Record<string, unknown> | null;
  priority: number;
  active: boolean;
}

/** A subquery: the data of the jobs of these queues that are waiting, under way or being given up, and not about to be dropped. */
export const unfinishedJobData = (names: string[]): SQL =>
  sql`select coalesce(data, '{}') from pgboss.job where coalesce(source_name, name) in ${names}
      and (state = 'active' or (state < 'active' and keep_until > now()))`;

/** Waiting or under way, in every queue but pg-boss's own. Its interface reads one queue at a time, outside a snapshot. */
export async function unfinishedJobs(db: Db): Promise<UnfinishedJob[]> {
  const [table] = await rowsOf<{ found: boolean }>(db, sql`select to_regclass('pgboss.job') is not null as found`);
  if (!table?.found) return [];
  return rowsOf(
    db,
    sql`select id, coalesce(source_name, name) as name, data, priority, state = 'active' as active, name as queue from pgboss.job
        where state <= 'active' and not starts_with(name, '__pgboss') order by created_on`,
  );
}

/** A job queued or tried "in the future" means that the clock has been stepped back, and is moved back with it. */
export async function queuesWithDueJobs(db: Db): Promise<string[]> {
  const due = sql`with moved as (
      update pgboss.job set start_after = start_after - (greatest(created_on, started_on) - now()), created_on = least(created_on, now()),
        started_on = case when started_on > now() then now() else started_on end
      where state < 'active' and greatest(created_on, started_on) > now() + interval '5 seconds')
    select distinct name from pgboss.job where state < 'active' and start_after <= now()`;
  return (await rowsOf<{ name: string }>(db, due)).map(({ name }) => name);
}
