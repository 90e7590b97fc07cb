import type { PGlite } from '@electric-sql/pglite';

export const UPKEEP_INTERVAL_MS = 20_000;

const CHECKPOINT_AFTER_BYTES = 32 * 1024 * 1024;

/** PGlite has neither autovacuum nor a checkpointer. These are the statements that they would run now. */
export async function dueUpkeep(pglite: PGlite): Promise<string[]> {
  const { rows } = await pglite.query<{ statement: string }>(
    `select 'vacuum (analyze) ' || relid::regclass as statement from pg_stat_user_tables
       where greatest(n_dead_tup, n_mod_since_analyze) > 50 + n_live_tup / 10
     union all
     select 'checkpoint' from pg_control_checkpoint() where pg_current_wal_insert_lsn() - redo_lsn > $1`,
    [CHECKPOINT_AFTER_BYTES],
  );
  return rows.map((row) => row.statement);
}
