import type { Server as HttpServer, IncomingMessage } from 'node:http';
import { createAdapter } from '@socket.io/postgres-adapter';
import type { Logger } from 'pino';
import { Server, type Socket } from 'socket.io';
import { abridge } from '../../../lib/contracts/abridged.ts';
import { type PipelineStatusUpdate, SOCKET_PATH } from '../../../lib/contracts/socket.ts';
import type { Connection } from '../database/connect.ts';
import { createPool } from '../database/postgres.ts';
import { asRefusal, databaseUnavailable } from '../failures.ts';
import { assertGranted } from '../http/access.ts';
import type { Authenticate } from '../http/api.ts';
import type { Events } from './events.ts';

type Delivery = { room: string; name: string; payload: unknown } | { endRooms: string[] };

/** PostgreSQL refuses a NOTIFY of 8,000 bytes, which the adapter's default would send. Longer events go through a table. */
const LONGEST_NOTIFY = 7999;
const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** Ends the name of the room for a workspace's sockets that asked for abridged assessments. */
const ABRIDGED = ':abridged';

function abridged(payload: unknown): unknown {
  const update = payload as Partial<PipelineStatusUpdate>;
  return update.riskAssessment ? { ...update, riskAssessment: abridge(update.riskAssessment) } : payload;
}

export function createHub(connection: Connection, log: Logger) {
  // One client listens; publishing through the single other keeps events in order.
  const pool = connection.kind === 'postgres' ? createPool(connection.url, 2, 'sereno-events') : null;
  const errorHandler = (err: Error) => log.warn({ err }, 'event relay error');
  const io = new Server(
    pool ? { adapter: createAdapter(pool, { payloadThreshold: LONGEST_NOTIFY, errorHandler }) } : {},
  );
  const { local, adapter } = io.sockets;

  function deliverHere(delivery: Delivery): void {
    if ('endRooms' in delivery) return void local.in(delivery.endRooms).disconnectSockets(true);
    const { room, name, payload } = delivery;
    // socket.io would encode a whole assessment even for an empty room.
    if (adapter.rooms.has(room)) local.to(room).emit(name, payload);
    if (adapter.rooms.has(room + ABRIDGED)) local.to(room + ABRIDGED).emit(name, abridged(payload));
  }

  function deliver(delivery: Delivery): void {
    deliverHere(delivery);
    if (pool) io.serverSideEmit('deliver', delivery);
  }

  io.on('deliver', deliverHere);

  async function admit(socket: Socket, authenticate: Authenticate): Promise<void> {
    const { user, expiresAt } = await authenticate(socket.handshake.auth.token);
    assertGranted(user, { access: 'member' });
    const workspace = `workspace:${user.workspaceId}${socket.handshake.query.abridged === 'true' ? ABRIDGED : ''}`;
    await socket.join([workspace, `user:${user.userId}`, `session:${user.sessionId}`]);
    const expiry = setTimeout(
      () => socket.disconnect(true),
      Math.min(expiresAt - Date.now(), LONGEST_TIMER_MS),
    ).unref();
    socket.on('disconnect', () => clearTimeout(expiry));
  }

  return {
    events: {
      toWorkspace: (id, name, payload) => deliver({ room: `workspace:${id}`, name, payload }),
      toUser: (id, name, payload) => deliver({ room: `user:${id}`, name, payload }),
      // With no room named, socket.io would end every socket.
      endSessions: (ids) => void (ids.length > 0 && deliver({ endRooms: ids.map((id) => `session:${id}`) })),
    } satisfies Events,
    /** Accepts sockets. A worker never calls this: it only emits. */
    serve(server: HttpServer, authenticate: Authenticate, allows: (request: IncomingMessage) => boolean) {
      io.attach(server, {
        path: SOCKET_PATH,
        serveClient: false,
        transports: ['websocket'],
        maxHttpBufferSize: 16_384,
        allowRequest: (request, decide) => decide(null, allows(request)),
      });
      io.use((socket, next) =>
        admit(socket, authenticate).then(
          () => next(),
          (error) => {
            const { message, code } = asRefusal(error) ?? databaseUnavailable();
            next(Object.assign(new Error(message), { data: { code } }));
          },
        ),
      );
    },
    /** Clients take this for an outage, and reconnect. */
    dropSockets: () => void io.engine?.close(),
    async close() {
      await adapter.close();
      await pool?.end();
    },
  };
}
