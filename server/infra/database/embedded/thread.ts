import { type MessagePort, parentPort, workerData } from 'node:worker_threads';
import { Mutex } from 'async-mutex';
import { clientSession } from './client-session.ts';
import { openDurablePglite } from './durable-pglite.ts';
import { offerLocalAccess } from './local-access.ts';

// The entry of the thread that holds PGlite, whose queries would otherwise block the event loop.

const port = parentPort as MessagePort;
const { dataDir } = workerData as { dataDir: string };

// Exiting ends this thread only. The next query starts another, which recovers from the write-ahead log.
const pglite = await openDurablePglite(dataDir, () => process.exit(1));
/** The database has one connection, which each caller gets in order of arrival. */
const turns = new Mutex();

await offerLocalAccess(dataDir, (reply) => clientSession(pglite, turns, reply));
pglite.onNotification((channel, payload) => port.postMessage({ channel, payload }));
port.on('message', clientSession(pglite, turns, (reply) => port.postMessage(reply)).receive);

const UPKEEP_INTERVAL_MS = 20_000;
const CHECKPOINT_AFTER_BYTES = 32 * 1024 * 1024;

/** PGlite has neither autovacuum nor a checkpointer. These are the statements that they would run now. */
async function dueUpkeep(): Promise<string[]> {
  const { rows } = await pglite.query<{ statement: string }>(
    `select 'vacuum (analyze) ' || relid::regclass as statement from pg_stat_user_tables
       where greatest(n_dead_tup, n_mod_since_analyze) > 50 + n_live_tup / 10
     union all
     select 'checkpoint' from pg_control_checkpoint() where pg_current_wal_insert_lsn() - redo_lsn > $1`,
    [CHECKPOINT_AFTER_BYTES],
  );
  return rows.map((row) => row.statement);
}

async function keepUp(): Promise<void> {
  for (const statement of await turns.runExclusive(dueUpkeep)) await turns.runExclusive(() => pglite.exec(statement));
}

// A failure, such as a full disk, also fails the next query, which reports it.
setInterval(() => keepUp().catch(() => {}), UPKEEP_INTERVAL_MS);
