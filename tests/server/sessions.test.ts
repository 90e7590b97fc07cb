import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { PASSWORD } from '../support/client.ts';
import { eventually } from '../support/eventually.ts';
import { startServer, type TestServer } from '../support/server.ts';

let server: TestServer;
beforeAll(async () => {
  server = await startServer({ env: { SERENO_ALLOWED_HOSTS: 'sereno.estudio.example' } });
});
afterAll(() => server.stop());

const claimsOf = (token: string) => JSON.parse(Buffer.from(token.split('.')[1], 'base64url').toString());

describe('signing in', () => {
  test('gives a token that names the user, and an HttpOnly cookie', async () => {
    const user = await server.signUp({ name: 'Rocío Ñanco' });
    const { status, body, headers } = await user.login(user.email.toUpperCase());
    expect(status).toBe(200);
    const claims = claimsOf(body.access_token);
    expect(claims).toMatchObject({ email: user.email, name: 'Rocío Ñanco', role: 'admin' });
    expect(claims.exp - claims.iat).toBe(900);
    expect(headers.get('set-cookie')).toMatch(/Path=\/api\/auth; HttpOnly; SameSite=Strict$/);
  });

  test('the cookie is Secure behind HTTPS', async () => {
    const user = await server.signUp();
    const { headers } = await user.request('POST', '/api/auth/refresh', undefined, { 'x-forwarded-proto': 'https' });
    expect(headers.get('set-cookie')).toContain('Secure');
  });

  test('a wrong password and an unknown account get the same 401', async () => {
    const user = await server.signUp();
    for (const reply of [await user.login(user.email, 'otra'), await user.login('nadie@estudio.example')])
      expect(reply).toMatchObject({
        status: 401,
        body: { message: 'Usuario o contraseña incorrectos', code: 'bad-credentials' },
      });
  });

  test('passwords are stored as Argon2id, and never logged', async () => {
    const user = await server.signUp();
    const [row] = await server.sql('select password_hash from users where email = $1', [user.email]);
    expect(row.password_hash).toMatch(/^\$argon2id\$/);
    for (const secret of [PASSWORD, user.token, user.cookie.split('=')[1]]) expect(server.logs()).not.toContain(secret);
  });

  test('parallel guesses stop at ten, spare other accounts, and lapse', async () => {
    const [target, other] = [await server.signUp(), await server.signUp()];
    const guesses = await Promise.all(Array.from({ length: 14 }, (_, n) => target.login(target.email, `intento-${n}`)));
    expect(guesses.filter(({ status }) => status === 401)).toHaveLength(10);
    const refused = await target.login();
    expect(refused.status).toBe(429);
    expect(Number(refused.headers.get('retry-after'))).toBeGreaterThan(0);
    expect((await other.login()).status).toBe(200);
    await server.sql(`update login_attempts set window_ends_at = now() - interval '1 second'`);
    expect((await target.login()).status).toBe(200);
  });

  test('a sign-up says what is wrong with it, in Spanish', async () => {
    const { email } = await server.signUp();
    const signUp = async (fields: object) =>
      server.anonymous().post('/api/subscriptions/signup', {
        name: 'Ana',
        email: 'nueva@estudio.example',
        password: PASSWORD,
        ...fields,
      });
    expect(await signUp({ email })).toMatchObject({ status: 409, body: { code: 'email-taken' } });
    expect(await signUp({ password: 'corta' })).toMatchObject({
      status: 400,
      body: { message: 'La contraseña debe tener al menos 8 caracteres.' },
    });
    expect(await signUp({ name: undefined })).toMatchObject({
      status: 400,
      body: { message: 'Falta el dato «name».' },
    });
    expect(await signUp({ name: 'A\u0000na' })).toMatchObject({ status: 400, body: { code: 'invalid-request' } });
  });
});

describe('the refresh cookie', () => {
  test('rotates, and two clients that share it may refresh at once', async () => {
    const user = await server.signUp();
    const twin = user.at(server.url);
    const first = user.cookie;
    const replies = await Promise.all([user.post('/api/auth/refresh'), twin.post('/api/auth/refresh')]);
    expect(replies.map(({ status }) => status)).toEqual([200, 200]);
    expect(user.cookie).not.toBe(first);
    expect((await twin.post('/api/auth/refresh')).status).toBe(200);
  });

  test('reused after the grace period, ends the session for both holders', async () => {
    const user = await server.signUp();
    const copy = user.at(server.url);
    const socket = await user.socket();
    await user.post('/api/auth/refresh');
    await server.sql(`update sessions set rotated_at = rotated_at - interval '1 minute'`);
    expect((await copy.post('/api/auth/refresh')).status).toBe(401);
    expect((await user.post('/api/auth/refresh')).status).toBe(401);
    expect((await user.get('/api/account')).status).toBe(401);
    await eventually(() => socket.disconnected);
  });

  test('is no access token, nor the other way round', async () => {
    const user = await server.signUp();
    [user.token, user.cookie] = [user.cookie.split('=')[1], `sereno_refresh=${user.token}`];
    expect((await user.get('/api/account')).status).toBe(401);
    expect((await user.post('/api/auth/refresh')).status).toBe(401);
  });

  test.each(['/api/auth/refresh', '/api/auth/logout', '/api/auth/login', '/api/subscriptions/signup'])(
    '%s refuses a foreign web origin',
    async (path) => {
      const user = await server.signUp();
      for (const origin of ['https://otro.example', 'http://127.0.0.1:1', 'null'])
        expect(await user.request('POST', path, {}, { origin })).toMatchObject({
          status: 403,
          body: { code: 'foreign-origin' },
        });
    },
  );

  test("is accepted from the server's pages and from an extension", async () => {
    const user = await server.signUp();
    for (const origin of [
      server.url,
      'https://sereno.estudio.example',
      'chrome-extension://abcdefghijklmnop',
      'moz-extension://0b1c-2d3e',
    ])
      expect(
        (await user.request('POST', '/api/auth/refresh', undefined, { origin, 'sereno-extension': '2.0.0' })).status,
      ).toBe(200);
  });
});

describe("an extension's version", () => {
  const origin = 'chrome-extension://abcdefghijklmnop';
  const unsent = { 'sec-fetch-site': 'none' };

  test('too old or unstated is told how to update, at login too, and can still sign out', async () => {
    const user = await server.signUp();
    const login = { username: user.email, password: PASSWORD };
    for (const headers of [{ origin }, unsent, { 'sereno-extension': '1.9.0' }, { 'sereno-extension': 'x' }])
      for (const [method, path, body] of [
        ['POST', '/api/auth/login', login],
        ['GET', '/api/risk-subjects'],
      ]) {
        const reply = await user.request(method, path, body, headers);
        expect(reply.status).toBe(426);
        expect(reply.body.message).toMatch(/^Actualiza la extensión/);
        expect(reply.body.message).toContain(`${server.url}/downloads/sereno-chrome.zip`);
      }
    expect((await user.request('POST', '/api/auth/refresh', undefined, { origin })).status).toBe(426);
    expect((await user.request('POST', '/api/auth/refresh', undefined, { origin, ...unsent })).status).toBe(401);
    expect((await user.request('POST', '/api/auth/logout', undefined, { origin })).status).toBe(200);
  });

  test('is compared by number', async () => {
    const user = await server.signUp();
    expect((await user.request('GET', '/api/account', undefined, { 'sereno-extension': '10.0.1' })).status).toBe(200);
  });
});

describe('the end of a session', () => {
  test("logout ends its token, cookie and socket, and not the user's other session", async () => {
    const user = await server.signUp();
    const elsewhere = server.anonymous();
    await elsewhere.login(user.email);
    const [socket, otherSocket] = [await user.socket(), await elsewhere.socket()];
    const kept = user.at(server.url);
    expect((await user.post('/api/auth/logout')).status).toBe(200);
    expect((await kept.get('/api/account')).status).toBe(401);
    expect((await kept.post('/api/auth/refresh')).status).toBe(401);
    await eventually(() => socket.disconnected);
    await expect(kept.socket()).rejects.toMatchObject({ data: { code: 'unauthorized' } });
    expect((await elsewhere.get('/api/account')).status).toBe(200);
    expect(otherSocket.connected).toBe(true);
  });

  test('a new password needs the old one, and ends the other sessions', async () => {
    const user = await server.signUp();
    const elsewhere = server.anonymous();
    await elsewhere.login(user.email);
    const change = (currentPassword: string) =>
      user.post('/api/account/password', { currentPassword, newPassword: 'otra-contraseña' });
    expect((await change('equivocada')).status).toBe(403);
    expect((await change(PASSWORD)).status).toBe(200);
    expect((await user.get('/api/account')).status).toBe(200);
    expect((await elsewhere.get('/api/account')).status).toBe(401);
    expect((await user.login(user.email, 'otra-contraseña')).status).toBe(200);
  });

  test('reset-password works while the server runs, and signs the user out', async () => {
    const user = await server.signUp();
    const { status, stdout } = await server.cli(['reset-password', user.email]);
    expect(status).toBe(0);
    expect((await user.get('/api/account')).status).toBe(401);
    expect((await user.login()).status).toBe(401);
    expect((await user.login(user.email, stdout.trim().split('\n').at(-1))).status).toBe(200);
    expect(await server.cli(['reset-password', 'nadie@estudio.example'])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('No hay una cuenta'),
    });
  });

  test("a token's expiry ends its requests and its socket", { tags: 'slow' }, async () => {
    await server.restart({ SERENO_ACCESS_TTL_S: '5' });
    const user = await server.signUp();
    const socket = await user.socket();
    await eventually(() => socket.disconnected);
    await eventually(async () => (await user.get('/api/account')).status === 401);
    expect((await user.post('/api/auth/refresh')).status).toBe(200);
  });
});
