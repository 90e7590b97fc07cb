import { describe, expect, it, vi } from 'vitest';
import { createSession, isExpired, SERVER_UNREACHABLE } from '@/lib/client/session';
import { tokenWith } from './tokens.ts';

const ANA = { id: 'u1', name: 'Ana Muñoz', email: 'ana@estudio.example', role: 'admin' };
const CREDENTIALS = { username: ANA.email, password: 'secreta' };

const granted = (claims?: object) => Response.json({ access_token: tokenWith(claims) });
const status = (code: number, message = 'No.') => Response.json({ message }, { status: code });
const down = () => Promise.reject(new TypeError('fetch failed'));

function slot() {
  const kept = {
    value: null,
    read: async () => kept.value,
    write: async (value) => void Object.assign(kept, { value }),
  };
  return kept;
}

/** One browser profile. Each `start()` is a new page or worker on the same storage. */
function profile() {
  const calls: string[] = [];
  const replies = {
    login: () => granted(),
    signup: granted,
    refresh: () => granted(),
    logout: () => status(200),
  } as Record<string, () => unknown>;
  const remembered = slot();
  const fetch = async (url, init) => {
    expect(init).toMatchObject({ method: 'POST', credentials: 'include' });
    calls.push(url.split('/').at(-1));
    return replies[calls.at(-1)]();
  };
  const start = (token?) => createSession({ serverUrl: async () => 'http://server.invalid', remembered, token, fetch });
  return { calls, replies, remembered, start };
}

async function signedIn(claims?: object) {
  const browser = profile();
  const session = browser.start();
  browser.replies.login = () => granted(claims);
  await session.login(CREDENTIALS);
  browser.calls.length = 0;
  return { ...browser, session };
}

describe('a token is expired', () => {
  it('from its expiry on', () => {
    expect(isExpired(tokenWith({ exp: 100 }), 99_999)).toBe(false);
    expect(isExpired(tokenWith({ exp: 100 }), 100_000)).toBe(true);
  });

  it.each([null, '', 'garbage', tokenWith({ exp: undefined })])('when it is %j', (token) => {
    expect(isExpired(token)).toBe(true);
  });
});

describe('login', () => {
  it('takes the user from the claims, and remembers no token', async () => {
    const { session, remembered } = await signedIn();
    expect(session.current().user).toEqual(ANA);
    expect(remembered.value).toEqual({ user: ANA });
  });

  it.each([
    ['a refusal', () => status(401), 'Usuario o contraseña incorrectos'],
    ['a reply with no token', () => Response.json({}), 'Usuario o contraseña incorrectos'],
    ['too many attempts', () => status(429, 'Espera un momento.'), 'Espera un momento.'],
    ["a proxy's error page", () => new Response('<html>', { status: 502 }), SERVER_UNREACHABLE],
    ['no answer', down, SERVER_UNREACHABLE],
  ])('explains %s', async (_, reply, message) => {
    const { start, replies } = profile();
    replies.login = reply;
    await expect(start().login(CREDENTIALS)).rejects.toThrow(message);
  });
});

describe('refresh', () => {
  it('happens once for many callers', async () => {
    const { session, calls } = await signedIn({ exp: 1 });
    const tokens = await Promise.all([session.accessToken(), session.accessToken(), session.accessToken()]);
    expect(new Set(tokens).size).toBe(1);
    expect(isExpired(tokens[0])).toBe(false);
    expect(calls).toEqual(['refresh']);
  });

  it('replaces a rejected token, once', async () => {
    const { session, calls } = await signedIn();
    const rejected = await session.accessToken();
    const next = await session.accessToken(rejected);
    expect(next).not.toBe(rejected);
    expect(await session.accessToken(rejected)).toBe(next);
    expect(calls).toEqual(['refresh']);
  });

  it('ends the session when the server refuses', async () => {
    const { session, replies, remembered } = await signedIn({ exp: 1 });
    const listener = vi.fn();
    session.subscribe(listener);
    replies.refresh = () => status(401);
    expect(await session.accessToken()).toBeNull();
    expect(listener.mock.calls).toEqual([[{ user: null }]]);
    expect(remembered.value).toBeNull();
  });

  it.each([down, () => status(503), () => status(429), () => new Response('<html>')])(
    'keeps it through an outage, and through a restart during one (%#)',
    async (reply) => {
      const { session, replies, start } = await signedIn({ exp: 1 });
      replies.refresh = reply;
      await expect(session.accessToken()).rejects.toThrow(SERVER_UNREACHABLE);
      expect(await start().restore()).toEqual({ user: ANA });
    },
  );

  it('is not needed by a worker that finds its token still in memory', async () => {
    const { start, calls } = profile();
    const memory = slot();
    await start(memory).login(CREDENTIALS);
    expect(await start(memory).accessToken()).toBe(memory.value);
    expect(calls).toEqual(['login']);
  });
});

describe('logout', () => {
  it('clears the local state before it calls the server', async () => {
    const { session, replies, remembered } = await signedIn();
    let userAtCall: unknown;
    replies.logout = () => {
      userAtCall = session.current().user;
      return status(200);
    };
    await session.logout();
    expect(userAtCall).toBeNull();
    expect(remembered.value).toBeNull();
  });

  it('made offline never uses the cookie again, and reaches the server later', async () => {
    const { session, replies, calls, start, remembered } = await signedIn();
    replies.logout = down;
    await session.logout();
    expect(await start().restore()).toEqual({ user: null });
    replies.logout = () => status(200);
    expect(await start().restore()).toEqual({ user: null });
    expect(calls).toEqual(['logout', 'logout', 'logout']);
    expect(remembered.value).toBeNull();
  });

  it('made offline in one tab is not undone by another', async () => {
    const { session, replies, start } = await signedIn({ exp: 1 });
    replies.logout = down;
    await start().logout();
    expect(await session.accessToken()).toBeNull();
  });

  it('wins over a refresh that was on its way', async () => {
    const { session, replies, calls } = await signedIn({ exp: 1 });
    let answer: (reply: Response) => void;
    replies.refresh = () =>
      new Promise((resolve) => {
        answer = resolve;
      });
    const token = session.accessToken();
    await vi.waitUntil(() => answer);
    const loggedOut = session.logout();
    await vi.waitUntil(() => !session.current().user);
    answer(granted());
    await loggedOut;
    expect(await token).toBeNull();
    expect(session.current().user).toBeNull();
    expect(calls).toEqual(['refresh', 'logout']);
  });
});
