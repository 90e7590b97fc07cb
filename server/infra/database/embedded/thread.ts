import { type MessagePort, parentPort, workerData } from 'node:worker_threads';
import { clientSession } from './client-session.ts';
import { openDurablePglite } from './durable-pglite.ts';
import { offerLocalAccess } from './local-access.ts';
import { Turns } from './turns.ts';
import { dueUpkeep, UPKEEP_INTERVAL_MS } from './upkeep.ts';

// The entry of the thread that holds PGlite, whose queries would otherwise block the event loop.

const port = parentPort as MessagePort;
const { dataDir } = workerData as { dataDir: string };

// Exiting ends this thread only. The next query starts another, which recovers from the write-ahead log.
const pglite = await openDurablePglite(dataDir, () => process.exit(1));
const turns = new Turns();

await offerLocalAccess(dataDir, (reply) => clientSession(pglite, turns, reply));
pglite.onNotification((channel, payload) => port.postMessage({ channel, payload }));
port.on('message', clientSession(pglite, turns, (reply) => port.postMessage(reply)).receive);

async function keepUp(): Promise<void> {
  for (const statement of await turns.during(() => dueUpkeep(pglite))) await turns.during(() => pglite.exec(statement));
}

// A failure, such as a full disk, also fails the next query, which reports it.
setInterval(() => keepUp().catch(() => {}), UPKEEP_INTERVAL_MS);
