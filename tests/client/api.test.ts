import { once } from 'node:events';
import { createServer } from 'node:http';
import { afterAll, beforeAll, beforeEach, expect, test } from 'vitest';
import { call } from '../../lib/client/api.ts';
import { failureMessage, UNREACHABLE } from '../../lib/client/api-error.ts';
import { setHost } from '../../lib/client/current-host.ts';
import { useConnection } from '../../lib/client/stores/connection.ts';
import { applySession, useSession } from '../../lib/client/stores/session.ts';
import { withQuery } from '../../lib/domain/route-path.ts';

const server = createServer(({ url, headers, socket }, response) => {
  if (url.endsWith('/cut')) return void socket.destroy();
  if (url.endsWith('/proxy')) return void response.writeHead(502).end('<html>Bad Gateway</html>');
  const accepted = headers.authorization === 'Bearer fresh';
  response
    .writeHead(accepted ? 200 : 401)
    .end(JSON.stringify(accepted ? { ok: true } : { message: 'No.', code: 'no' }));
});
const get = (id: string) => call('getSubject', { params: { id } });
let tokens: (string | null)[];

beforeAll(async () => {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  setHost({
    serverUrl: async () => `http://127.0.0.1:${server.address().port}`,
    session: { accessToken: async (rejected) => (rejected ? tokens[1] : tokens[0]) },
  });
});
afterAll(() => void server.close());
beforeEach(() => {
  tokens = ['fresh'];
  applySession({ user: { id: 'ana' } });
});

test('a refused token is refreshed, and the call sent again', async () => {
  tokens = ['stale', 'fresh'];
  expect(await get('any')).toEqual({ ok: true });
});

test('a refresh that fails signs the user out', async () => {
  tokens = ['stale', null];
  await expect(get('any')).rejects.toMatchObject({ status: 401 });
  expect(useSession.getState().user).toBeNull();
});

test('no answer means offline, not signed out, until the next answer', async () => {
  expect(failureMessage(await get('cut').catch((error) => error))).toBe(UNREACHABLE);
  expect([useConnection.getState().online, useSession.getState().user.id]).toEqual([false, 'ana']);
  await get('any');
  expect(useConnection.getState().online).toBe(true);
});

test("a proxy's error page is an outage, and its text is never shown", async () => {
  expect(failureMessage(await get('proxy').catch((error) => error), 'Falló.')).toBe('Falló.');
  expect(useConnection.getState().online).toBe(false);
});

test('a query joins lists with commas and keeps false and zero', () => {
  expect(withQuery('/x', { segment: ['micro', 'small'], level: [], text: '', none: null, sample: false, min: 0 })).toBe(
    '/x?segment=micro%2Csmall&sample=false&min=0',
  );
});
