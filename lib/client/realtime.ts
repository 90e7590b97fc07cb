import { io, type Socket } from 'socket.io-client';
import { SOCKET_PATH, type SocketEvents } from '../contracts/socket.ts';
import type { RealtimeEvent, Unsubscribe } from './host.ts';
import type { Session } from './session.ts';

export const RECONNECTION = {
  reconnectionDelay: 1000,
  reconnectionDelayMax: 5000,
  randomizationFactor: 0.5,
  timeout: 20_000,
  reconnectionAttempts: Number.POSITIVE_INFINITY,
} as const;

const EVENT_NAMES: (keyof SocketEvents)[] = [
  'pipelineStatusUpdate',
  'workspaceChanged',
  'uploadProgress',
  'notificationsPending',
];

/** The server ends a socket when its token expires, and may then refuse that token once: neither is an outage. */
const ROUTINE_REBUFFS = 2;

type TokenSource = Pick<Session, 'current' | 'subscribe' | 'accessToken'>;

export interface Realtime {
  /** A listener that comes during an outage is told of it at once. */
  subscribe(listener: (event: RealtimeEvent) => void): Unsubscribe;
  /** Null until the first attempt has an outcome. */
  isOnline(): boolean | null;
  stop(): void;
}

function retryDelay(attempt: number): number {
  const { reconnectionDelay, reconnectionDelayMax, randomizationFactor } = RECONNECTION;
  const jitter = 1 + randomizationFactor * (2 * Math.random() - 1);
  return Math.min(reconnectionDelay * 2 ** attempt * jitter, reconnectionDelayMax);
}

function connect(url: string, userId: string, session: TokenSource, emit: (event: RealtimeEvent) => void): Unsubscribe {
  let presented: string | undefined;
  let accepted: string | undefined;
  let refused: string | undefined;
  let handshakes = 0;
  let rebuffs = 0;
  let retry: ReturnType<typeof setTimeout> | undefined;

  async function presentToken(send: (auth: object) => void) {
    const handshake = ++handshakes;
    const token = await session.accessToken(refused).catch(() => null);
    if (handshake !== handshakes) return;
    presented = token ?? undefined;
    send({ token });
  }

  const socket: Socket = io(url, {
    ...RECONNECTION,
    path: SOCKET_PATH,
    transports: ['websocket'],
    forceNew: true,
    query: { userId, abridged: true },
    auth: (send) => void presentToken(send),
  });

  /** socket.io retries a lost connection by itself, but never one that the server ended or refused. */
  function recover() {
    if (socket.active) return emit({ type: 'connection', online: false });
    rebuffs += 1;
    const routine = rebuffs <= ROUTINE_REBUFFS;
    retry = setTimeout(() => socket.connect(), routine ? 0 : retryDelay(rebuffs - ROUTINE_REBUFFS - 1));
    if (!routine) emit({ type: 'connection', online: false });
  }

  socket.on('connect', () => {
    // Only a new token starts the count again, so that a server that keeps dropping this one is not hammered.
    if (presented !== accepted) rebuffs = 0;
    accepted = presented;
    emit({ type: 'connection', online: true });
  });
  socket.on('disconnect', recover);
  socket.on('connect_error', () => {
    if (!socket.active) refused = presented ?? refused;
    recover();
  });
  for (const type of EVENT_NAMES) socket.on(type, (payload) => emit({ type, payload }));

  return () => {
    clearTimeout(retry);
    handshakes += 1;
    socket.off().disconnect();
  };
}

/** Keeps one socket open for as long as the session has a user. */
export function createRealtime({
  serverUrl,
  session,
}: {
  serverUrl(): Promise<string>;
  session: TokenSource;
}): Realtime {
  const listeners = new Set<(event: RealtimeEvent) => void>();
  let online: boolean | null = null;
  let userId: string | undefined;
  let connection: Promise<Unsubscribe> | undefined;

  function emit(event: RealtimeEvent) {
    if (event.type === 'connection') {
      if (online === false && !event.online) return;
      online = event.online;
    }
    for (const listener of [...listeners]) listener(event);
  }

  function follow(id: string | undefined) {
    if (id === userId) return;
    userId = id;
    online = null;
    void connection?.then((close) => close());
    connection = id ? serverUrl().then((url) => connect(url, id, session, emit)) : undefined;
  }

  const unsubscribe = session.subscribe(({ user }) => follow(user?.id));
  follow(session.current().user?.id);

  return {
    subscribe(listener) {
      listeners.add(listener);
      if (online === false) listener({ type: 'connection', online: false });
      return () => listeners.delete(listener);
    },
    isOnline: () => online,
    stop() {
      unsubscribe();
      follow(undefined);
    },
  };
}
