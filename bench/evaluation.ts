import { type Client, succeeded } from '../tests/support/client.ts';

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
