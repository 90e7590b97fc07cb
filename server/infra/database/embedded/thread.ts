import { type MessagePort, parentPort, workerData } from 'node:worker_threads';
import { clientSession } from './client-session.ts';
import { openDurablePglite } from './durable-pglite.ts';
import { offerLocalAccess } from './local-access.ts';
import { Turns } from './turns.ts';
import { dueUpkeep, UPKEEP_INTERVAL_MS } from './upkeep.ts';

// The entry of the thread that holds PGlite, whose queries would otherwise block the event loop.

const port = parentPort as MessagePort;
const { dataDir, forCommand } = workerData as { dataDir: string; forCommand: boolean };

/**
 * V8 starts a full collection once new buffers outgrow a multiple of the heap. This heap is tiny and PGlite copies each
 * reply several times, so without these 48 MB one would run every few taxpayers of a batch. A command runs no batch, and
 * an import needs the memory.
 */
export const heapBallast = new Array(forCommand ? 0 : 6_000_000).fill(0.5);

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
