import { request } from 'node:http';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { type Client, PASSWORD } from '../support/client.ts';
import { eventually } from '../support/eventually.ts';
import { startServer, type TestServer } from '../support/server.ts';

let server: TestServer;
let admin: Client;
beforeAll(async () => {
  server = await startServer({
    env: {
      SERENO_SIGNUP: undefined,
      SERENO_ALLOWED_HOSTS: 'sereno.estudio.example',
      SERENO_MAX_MEMBERS: '3',
      SERENO_PLAN_NAME: 'Estudio',
    },
  });
});
afterAll(() => server.stop());

/** `fetch` will not set Host. */
const statusFor = (headers: Record<string, string>) =>
  new Promise((resolve, reject) =>
    request(`${server.url}/api/health`, { headers }, (response) => resolve(response.resume().statusCode))
      .on('error', reject)
      .end(),
  );

const signUp = (client: Client, email: string, fields = {}, headers = {}) =>
  client.request(
    'POST',
    '/api/subscriptions/signup',
    { name: 'Ana Lista', email, password: PASSWORD, ...fields },
    headers,
  );

const BY_PROXY = { 'x-forwarded-for': '192.0.2.7' };

test('answers only to its own names', async () => {
  for (const host of ['localhost:8720', '127.0.0.1', '[::1]:8720', 'SERENO.estudio.example'])
    expect(await statusFor({ host })).toBe(200);
  for (const host of ['otro.example', 'localhost.otro.example', '127.0.0.1.otro.example'])
    expect(await statusFor({ host, 'x-forwarded-host': 'localhost' })).toBe(403);
});

test('sends security headers, with a content policy that allows only its own scripts', async () => {
  const { headers } = await server.anonymous().get('/api/health');
  expect(headers.get('content-security-policy').split(';')).toEqual(
    expect.arrayContaining(["default-src 'self'", "script-src 'self'", "frame-ancestors 'none'", "object-src 'none'"]),
  );
  expect(headers.get('x-content-type-options')).toBe('nosniff');
  expect(headers.get('cache-control')).toBe('no-store');
  expect(headers.get('access-control-allow-origin')).toBeNull();
});

test('every error is {message, code}', async () => {
  const unknown = await server.anonymous().get('/api/nada');
  expect(unknown).toMatchObject({ status: 404, body: { message: 'Page not found: /api/nada', code: 'not-found' } });
  for (const [type, body, status] of [
    ['application/json', '{', 400],
    ['application/xml', '<a/>', 415],
  ] as const) {
    const reply = await fetch(`${server.url}/api/auth/login`, {
      method: 'POST',
      headers: { 'content-type': type },
      body,
    });
    expect([reply.status, await reply.json()]).toEqual([
      status,
      { message: expect.stringContaining('solicitud'), code: 'invalid-request' },
    ]);
  }
});

describe('the first account', () => {
  test('from another machine needs the token that the server printed', async () => {
    const client = server.anonymous();
    expect((await client.get('/api/auth/setup')).body).toEqual({ signup: 'first', needsSetupToken: false });
    expect((await client.request('GET', '/api/auth/setup', undefined, BY_PROXY)).body.needsSetupToken).toBe(true);
    for (const setupToken of [undefined, 'equivocado'])
      expect(await signUp(client, 'a@estudio.example', { setupToken }, BY_PROXY)).toMatchObject({
        status: 403,
        body: { code: 'setup-token-needed' },
      });
  });

  test('several at once make one admin', async () => {
    const setupToken = /setupToken\): (\w+)/.exec(server.logs())[1];
    const clients = Array.from({ length: 6 }, () => server.anonymous());
    const replies = await Promise.all(
      clients.map((client, n) => signUp(client, `a${n}@estudio.example`, { setupToken }, BY_PROXY)),
    );
    expect(replies.map(({ status }) => status).sort()).toEqual([200, 403, 403, 403, 403, 403]);
    expect(await server.sql('select role from users')).toEqual([{ role: 'admin' }]);
    admin = clients.find((client) => client.token);
    expect((await admin.get('/api/auth/setup')).body.signup).toBe('closed');
  });
});

describe('members', () => {
  const invite = async () => (await admin.post('/api/members/invitations')).body.token;
  let member: Client;

  test("an invitation serves once, and shares the admin's portfolio", async () => {
    const subject = await admin.addSubject('76900101-8');
    const invitation = await invite();
    member = await server.signUp({ name: 'Bruno Quilodrán', invitation });
    expect((await member.get(`/api/risk-subjects/${subject.id}`)).status).toBe(200);
    expect((await signUp(server.anonymous(), 'c@estudio.example', { invitation })).body.code).toBe('bad-invitation');
    expect((await member.get('/api/members')).body.members.map(({ role }) => role)).toEqual(['admin', 'member']);
  });

  test('an invitation lapses', async () => {
    const invitation = await invite();
    await server.sql(`update invitations set expires_at = $1`, [server.now().toISOString()]);
    expect((await signUp(server.anonymous(), 'c@estudio.example', { invitation })).status).toBe(403);
  });

  test('unused invitations are listed with their role, and a revoked link is dead before it is tried', async () => {
    const stateOf = async (token) =>
      (await server.anonymous().get(`/api/auth/setup?invitation=${token}`)).body.invitation;
    const { id, token, expiresAt } = (await admin.post('/api/members/invitations', { role: 'admin' })).body;
    expect((await admin.get('/api/members/invitations')).body).toEqual({
      invitations: [{ id, role: 'admin', expiresAt, by: expect.any(String) }],
    });
    expect([await stateOf(token), await stateOf(id)]).toEqual([{ role: 'admin' }, null]);
    expect((await member.delete(`/api/members/invitations/${id}`)).status).toBe(403);
    expect((await admin.delete(`/api/members/invitations/${id}`)).status).toBe(200);
    expect((await admin.delete(`/api/members/invitations/${id}`)).status).toBe(404);
    expect(await stateOf(token)).toBeNull();
    expect((await signUp(server.anonymous(), 'c@estudio.example', { invitation: token })).status).toBe(403);
  });

  test('a member cannot administer', async () => {
    const replies = [
      await member.post('/api/members/invitations'),
      await member.get('/api/members/invitations'),
      await member.delete(`/api/members/${admin.userId}`),
      await member.patch('/api/settings', { monitoring: 'daily' }),
      await member.get('/api/audit'),
    ];
    expect(replies.map(({ body }) => body.code)).toEqual(Array(5).fill('admin-only'));
  });

  test("the operator's quota holds, with a message that gives it", async () => {
    const invitations = [await invite(), await invite()];
    const replies = await Promise.all(
      invitations.map((invitation, n) => signUp(server.anonymous(), `d${n}@estudio.example`, { invitation })),
    );
    expect(replies.map(({ status }) => status).sort()).toEqual([200, 403]);
    expect(replies.find(({ status }) => status === 403).body.message).toContain('hasta 3 integrantes');
    expect((await admin.get('/api/subscriptions/usage')).body).toEqual({
      plan: { id: 'limited', name: 'Estudio', limits: { riskSubjects: null, members: 3, pipelinesPerMonth: null } },
      used: { riskSubjects: 1, members: 3, pipelinesPerMonth: 0 },
    });
  });

  test('a removed member is out at once, and an admin cannot remove themselves', async () => {
    const socket = await member.socket();
    expect((await admin.delete(`/api/members/${member.userId}`)).status).toBe(200);
    expect((await member.get('/api/members')).status).toBe(401);
    expect((await member.login()).status).toBe(401);
    await eventually(() => socket.disconnected);
    expect((await admin.delete(`/api/members/${admin.userId}`)).status).toBe(409);
  });

  test('a removed member cannot come back with a spare link', async () => {
    const [used, spare] = [await invite(), await invite()];
    const leaver = await server.signUp({ invitation: used });
    await admin.delete(`/api/members/${leaver.userId}`);
    expect((await signUp(server.anonymous(), 'otro@estudio.example', { invitation: spare })).body.code).toBe(
      'bad-invitation',
    );
  });
});

test('online sources that the operator fixed cannot be switched', async () => {
  expect((await admin.get('/api/settings')).body).toMatchObject({ onlineSources: false, onlineSourcesFixed: true });
  expect((await admin.patch('/api/settings', { onlineSources: true })).body.code).toBe('fixed-setting');
});

test('the audit log has sign-ins, credential changes, exports and deletions, and no secret', async () => {
  const { email } = (await admin.get('/api/account')).body;
  await admin.login(email, 'equivocada');
  await admin.login(email);
  const subject = await admin.addSubject('76900100-K');
  await admin.patch(`/api/risk-subjects/${subject.id}/update-credentials`, { siiPassword: 'clave-del-cliente' });
  await admin.post('/api/exports/portfolio', { format: 'xlsx' });
  await admin.delete(`/api/risk-subjects/${subject.id}`);
  const { body } = await admin.get('/api/audit?limit=5');
  expect(body.data.map(({ action }) => action)).toEqual([
    'deletion',
    'export',
    'credentials-changed',
    'sign-in',
    'sign-in-failed',
  ]);
  expect(body.data[0]).toMatchObject({ actor: 'Ana Lista', detail: expect.stringContaining('76.900.100-K') });
  expect(JSON.stringify(body)).not.toMatch(/clave-del-cliente|equivocada/);
});
