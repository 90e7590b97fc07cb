import { once } from 'node:events';
import { createServer, type ServerResponse } from 'node:http';
import { startServer } from '../../support/server.ts';
import { test as base } from '../support/extension.ts';

/** Stands where the online sources would be. It knows nothing, and while held it keeps runs at their second stage. */
async function startSources() {
  let waiting: ServerResponse[] | null = null;
  const answer = (response: ServerResponse) => response.writeHead(404).end();
  const http = createServer((_, response) => (waiting ? waiting.push(response) : answer(response)));
  await once(http.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${http.address().port}`,
    hold() {
      waiting = [];
    },
    release() {
      waiting?.forEach(answer);
      waiting = null;
    },
    stop: () => http.close().closeAllConnections(),
  };
}

export const test = base.extend<object, { sources: Awaited<ReturnType<typeof startSources>> }>({
  sources: [
    async ({ serverEnv: _ }, use) => {
      const sources = await startSources();
      await use(sources);
      sources.stop();
    },
    { scope: 'worker' },
  ],
  server: [
    async ({ sources, serverEnv }, use) => {
      const server = await startServer({ env: { SERENO_SOURCES: sources.url, ...serverEnv } });
      await use(server);
      await server.stop();
    },
    { scope: 'worker', timeout: 180_000 },
  ],
});
