import { jwtDecode } from 'jwt-decode';
import pLimit from 'p-limit';
import type { TokenClaims } from '../contracts/auth.ts';
import { LOGIN_FAILED } from '../domain/sign-in.ts';
import type { HostSession, SessionState, SessionUser } from './host.ts';
import { requestFor } from './request.ts';

function claimsOf(token: string): Partial<TokenClaims> {
  try {
    return jwtDecode<Partial<TokenClaims> | null>(token) ?? {};
  } catch {
    return {};
  }
}

/** A missing token, or one with no expiry, counts as expired. */
export function isExpired(token: string | null, now = Date.now()): boolean {
  const expiry = token ? claimsOf(token).exp : undefined;
  return typeof expiry !== 'number' || now >= expiry * 1000;
}

function userOf(token: string): SessionUser | null {
  const { sub, email = '', name = '', role = 'member' } = claimsOf(token);
  return sub ? { id: sub, email, name, role } : null;
}

export interface Slot<Value> {
  read(): Promise<Value | null>;
  write(value: Value | null): Promise<void>;
}

/** `logout-owed`: the user signed out but the server has not heard, so the refresh cookie must not be used. */
export type RememberedSession = { user: SessionUser } | 'logout-owed';

export interface SessionOptions {
  serverUrl(): Promise<string>;
  /** Survives a restart. It never holds a token. */
  remembered: Slot<RememberedSession>;
  /** Memory that outlives this object, for a worker that the browser stops. Never a disk. */
  token?: Slot<string>;
  fetch?: typeof fetch;
}

export interface Session extends HostSession {
  current(): SessionState;
  /** Like `restore`, but it asks the server for nothing except a logout still owed. */
  resume(): Promise<SessionState>;
}

export const SERVER_UNREACHABLE = 'No se pudo conectar con el servidor de Sereno. Revisa que esté en marcha.';

const REQUEST_TIMEOUT_MS = 20_000;
/** How long a known user waits for the server before the app opens with its last data. */
const RESTORE_PATIENCE_MS = 2000;

type CookieRoute = 'logIn' | 'signUp' | 'refreshSession' | 'logOut';

interface Reply {
  status: number;
  token: string | null;
  message: string | null;
  code: string | null;
}

const textOrNull = (value: unknown) => (typeof value === 'string' && value !== '' ? value : null);
const isRefusal = (status: number) => status === 401 || status === 403;
const ignore = () => {};

export function createSession(options: SessionOptions): Session {
  const listeners = new Set<(state: SessionState) => void>();
  let state: SessionState = { user: null };
  let token: string | null = null;
  let refreshing: Promise<string | null> | null = null;
  const oneAtATime = pLimit(1);
  /** Lets a reply that was on its way during a logout be dropped. */
  let logouts = 0;

  const loaded = Promise.all([options.remembered.read(), options.token?.read()]).then(([remembered, keptToken]) => {
    if (remembered && remembered !== 'logout-owed') publish(remembered.user, keptToken ?? null);
  });

  function publish(user: SessionUser | null, newToken: string | null) {
    token = newToken;
    if (JSON.stringify(user) === JSON.stringify(state.user)) return;
    state = { user };
    for (const listener of [...listeners]) listener(state);
  }

  async function keep(remembered: RememberedSession | null, newToken: string | null) {
    const written = Promise.all([options.remembered.write(remembered), options.token?.write(newToken)]);
    publish(remembered === 'logout-owed' ? null : (remembered?.user ?? null), newToken);
    await written;
  }

  /** Each of these calls replaces the cookie, so they go one at a time. */
  const inTurn = <Result>(call: () => Promise<Result>) => oneAtATime(() => loaded.then(call));

  async function post(name: CookieRoute, body?: object): Promise<Reply> {
    const send = options.fetch ?? fetch;
    const init = { credentials: 'include', signal: AbortSignal.timeout(REQUEST_TIMEOUT_MS) } as const;
    const response = await send(...requestFor(await options.serverUrl(), name, { body }, init)).catch(
      (cause: unknown) => {
        throw new Error(SERVER_UNREACHABLE, { cause });
      },
    );
    const reply: Record<string, unknown> | null = await response.json().catch(() => null);
    return {
      status: response.status,
      token: response.ok ? textOrNull(reply?.access_token) : null,
      message: response.ok ? null : textOrNull(reply?.message),
      code: textOrNull(reply?.code),
    };
  }

  /** Read afresh each time, as another tab may have signed out. True if a logout was owed. */
  async function settleLogout(): Promise<boolean> {
    if ((await options.remembered.read()) !== 'logout-owed') return false;
    publish(null, null);
    const reply = await post('logOut').catch(() => null);
    if (reply && (reply.status < 300 || reply.status === 401)) await options.remembered.write(null);
    return true;
  }

  async function renew(): Promise<string | null> {
    const logoutsBefore = logouts;
    if (await settleLogout()) return null;
    const reply = await post('refreshSession');
    if (logouts !== logoutsBefore) return null;
    const user = reply.token ? userOf(reply.token) : null;
    if (!user && !isRefusal(reply.status)) throw new Error(SERVER_UNREACHABLE);
    await keep(user && { user }, user && reply.token);
    return token;
  }

  function refresh() {
    refreshing ??= inTurn(renew).finally(() => {
      refreshing = null;
    });
    return refreshing;
  }

  const enter = (name: CookieRoute, body: object, explain: (reply: Reply) => string) =>
    inTurn(async () => {
      await settleLogout();
      const reply = await post(name, body);
      const user = reply.token ? userOf(reply.token) : null;
      if (!user) throw new Error(explain(reply));
      await keep({ user }, reply.token);
    });

  return {
    current: () => state,

    async resume() {
      await loaded;
      if (!state.user) await inTurn(settleLogout);
      return state;
    },

    async restore() {
      await loaded;
      if (!isExpired(token)) return state;
      const attempt = refresh().catch(ignore);
      await (state.user
        ? Promise.race([attempt, new Promise((end) => setTimeout(end, RESTORE_PATIENCE_MS))])
        : attempt);
      return state;
    },

    async accessToken(rejected) {
      await loaded;
      if (!state.user) return null;
      return isExpired(token) || token === rejected ? refresh() : token;
    },

    login: (request) =>
      enter('logIn', request, ({ status, message, code }) =>
        status < 300 || status === 400 || (status === 401 && code !== 'second-factor')
          ? LOGIN_FAILED
          : (message ?? SERVER_UNREACHABLE),
      ),

    signup: (request) => enter('signUp', request, ({ message }) => message ?? SERVER_UNREACHABLE),

    async logout() {
      await loaded;
      logouts += 1;
      await keep('logout-owed', null);
      await inTurn(settleLogout);
    },

    subscribe(listener) {
      listeners.add(listener);
      return () => listeners.delete(listener);
    },
  };
}
