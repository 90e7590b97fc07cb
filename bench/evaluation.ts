import { type Client, succeeded } from '../tests/support/client.ts';

/** Resolves when that many runs, which `start` sets off, have ended with a result. */
export async function runsOf(client: Client, count: number, start: () => Promise<unknown>): Promise<void> {
  const socket = await client.socket({ query: { abridged: true } });
  let ended = 0;
  const done = new Promise<void>((resolve, reject) =>
    socket.on('pipelineStatusUpdate', ({ status }) => {
      if (status === 6) reject(new Error('A run failed'));
      if (status === 5 && ++ended === count) resolve();
    }),
  );
  const keepAlive = setInterval(() => {}, 1000);
  await start();
  await done.finally(() => clearInterval(keepAlive));
  socket.close();
}

/** Starts runs, and resolves when their notification is announced: polling would load the server. */
export async function evaluation(client: Client, path: string, body: object): Promise<void> {
  const socket = await client.socket();
  const told = new Promise((resolve) => socket.once('notificationsPending', resolve));
  const keepAlive = setInterval(() => {}, 1000);
  succeeded(await client.post(path, body));
  await told;
  clearInterval(keepAlive);
  socket.close();
  const statuses = socket.events.map(({ payload }) => payload.status);
  if (statuses.includes(6) || !statuses.includes(5)) throw new Error('A run failed');
}
