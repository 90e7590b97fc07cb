import { once } from 'node:events';
import { createServer } from 'node:http';
import { Server } from 'socket.io';
import { expect, it, onTestFinished, vi } from 'vitest';
import { createRealtime, RECONNECTION } from '@/lib/client/realtime';
import { createSession } from '@/lib/client/session';
import { SOCKET_PATH } from '@/lib/contracts/socket';
import { tokenWith } from './tokens.ts';

const until = (condition: () => unknown) => vi.waitUntil(condition, { timeout: 60_000 });

/** A real socket.io server that takes only the newest token, and a signed-in client of it. */
async function connected() {
  const auth = { valid: '', refreshStatus: 200 };
  const http = createServer((_, response) => {
    if (auth.refreshStatus === 200) auth.valid = tokenWith();
    response.writeHead(auth.refreshStatus).end(JSON.stringify({ access_token: auth.valid }));
  });
  const io = new Server(http, { path: SOCKET_PATH });
  io.use((socket, next) => next(socket.handshake.auth.token === auth.valid ? undefined : new Error('refused')));
  await once(http.listen(0, '127.0.0.1'), 'listening');

  const serverUrl = async () => `http://127.0.0.1:${http.address().port}`;
  const session = createSession({ serverUrl, remembered: { read: async () => null, write: async () => {} } });
  const realtime = createRealtime({ serverUrl, session });
  const events = [];
  realtime.subscribe((event) => events.push(event.type === 'connection' ? event.online : event));
  onTestFinished(async () => {
    realtime.stop();
    await io.close();
  });
  await session.login({ username: 'ana', password: 'secreta' });
  await until(() => events.length > 0);
  return { auth, io, session, realtime, events, sockets: () => [...io.sockets.sockets.values()] };
}

it("has the specification's constants", () => {
  expect(RECONNECTION).toEqual({
    reconnectionDelay: 1000,
    reconnectionDelayMax: 5000,
    randomizationFactor: 0.5,
    timeout: 20_000,
    reconnectionAttempts: Number.POSITIVE_INFINITY,
  });
});

it('opens one websocket at login, passes events on, and closes it at logout', async () => {
  const { io, session, events, sockets } = await connected();
  expect(sockets().map(({ handshake }) => handshake.query)).toMatchObject([{ userId: 'u1', transport: 'websocket' }]);
  io.emit('pipelineStatusUpdate', { status: 5 });
  await until(() => events.length === 2);
  expect(events[1]).toEqual({ type: 'pipelineStatusUpdate', payload: { status: 5 } });
  await session.logout();
  await until(() => sockets().length === 0);
});

it('comes back with a new token each time the server ends the socket, and never says offline', async () => {
  const { auth, io, events } = await connected();
  for (const connections of [2, 3, 4]) {
    auth.valid = 'expired';
    io.disconnectSockets(true);
    await until(() => events.length === connections);
  }
  expect(events).toEqual([true, true, true, true]);
});

it('says offline once when the connection drops, and online when it is back', async () => {
  const { events, sockets } = await connected();
  sockets()[0].conn.close();
  await until(() => events.length === 3);
  expect(events).toEqual([true, false, true]);
});

it('keeps trying while the token cannot be refreshed', async () => {
  const { auth, io, events, session } = await connected();
  Object.assign(auth, { valid: 'expired', refreshStatus: 503 });
  io.disconnectSockets(true);
  await until(() => events.length === 2);
  expect(session.current().user).not.toBeNull();
  auth.refreshStatus = 200;
  await until(() => events.length === 3);
  expect(events).toEqual([true, false, true]);
});

it('ends the session when the server has ended it', async () => {
  const { auth, io, session, events } = await connected();
  Object.assign(auth, { valid: 'revoked', refreshStatus: 401 });
  io.disconnectSockets(true);
  await until(() => !session.current().user);
  expect(events).toEqual([true]);
});
