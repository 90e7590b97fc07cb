import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { type Client, PASSWORD, succeeded } from '../support/client.ts';
import { eventually } from '../support/eventually.ts';
import { addColleague } from '../support/runs.ts';
import { codeFor, turnOnSecondFactor } from '../support/second-factor.ts';
import { runSereno } from '../support/sereno-process.ts';
import { startServer, type TestServer } from '../support/server.ts';
import { createStorage } from '../support/storage.ts';

let server: TestServer;
beforeAll(async () => {
  server = await startServer();
});
afterAll(() => server.stop());

const login = ({ email }: Client, code?: string, password = PASSWORD) =>
  server.anonymous().post('/api/auth/login', { username: email, password, code });
const NEEDS_CODE = { status: 401, body: { code: 'second-factor' } };

async function withKey(user: Client, scope: string) {
  const { id, key } = succeeded(await user.post('/api/account/api-keys', { name: 'Planilla', scope }));
  return Object.assign(server.anonymous(), { id, token: key });
}

describe('the second factor', () => {
  test('needs the password to start, and is asked for only once a code confirms it', async () => {
    const user = await server.signUp();
    expect((await user.post('/api/account/two-factor', { password: 'otra' })).status).toBe(403);
    succeeded(await user.post('/api/account/two-factor', { password: PASSWORD }));
    expect((await user.put('/api/account/two-factor', { code: 'ñandú1' })).status).toBe(403);
    expect((await login(user)).status).toBe(200);

    const { uri } = await turnOnSecondFactor(user);
    expect(uri).toMatch(/^otpauth:\/\/totp\/Sereno:.*algorithm=SHA1&digits=6&period=30/);
    expect((await user.post('/api/account/two-factor', { password: PASSWORD })).status).toBe(409);
    expect(await login(user)).toMatchObject(NEEDS_CODE);
    expect((await login(user, undefined, 'otra')).body.code).toBe('bad-credentials');
  });

  test('a code works once, even sent twice at once, and only near its time', async () => {
    const user = await server.signUp();
    const {
      secret,
      first,
      recoveryCodes: [spare],
    } = await turnOnSecondFactor(user);
    for (const code of [first, codeFor(secret, 3), codeFor(secret, -2)])
      expect(await login(user, code)).toMatchObject(NEEDS_CODE);
    for (const code of [codeFor(secret, 1).replace(/^.../, '$& '), spare.toLowerCase()]) {
      const replies = await Promise.all([login(user, code), login(user, code)]);
      expect(replies.map(({ status }) => status).sort()).toEqual([200, 401]);
    }
    expect(succeeded(await user.get('/api/account')).secondFactor.recoveryCodesLeft).toBe(9);
  });

  test('knowing the password buys only ten guesses', async () => {
    const user = await server.signUp();
    const { secret } = await turnOnSecondFactor(user);
    for (let guess = 0; guess < 10; guess++)
      expect(await login(user, guess % 2 ? 'abcdef' : undefined)).toMatchObject(NEEDS_CODE);
    expect((await login(user, codeFor(secret, 1))).status).toBe(429);
  });

  test('turning it off takes the password and a code', async () => {
    const user = await server.signUp();
    const {
      recoveryCodes: [code],
    } = await turnOnSecondFactor(user);
    const turnOff = async (body: object) => (await user.request('DELETE', '/api/account/two-factor', body)).status;
    expect(await turnOff({ password: PASSWORD, code: '' })).toBe(403);
    expect(await turnOff({ password: 'otra', code })).toBe(403);
    expect(await turnOff({ password: PASSWORD, code })).toBe(200);
    expect((await login(user)).status).toBe(200);
  });

  test('once an admin requires it, a member and their keys get nothing until it is set up, and again after a reset', async () => {
    const admin = await server.signUp();
    const member = await addColleague(server, admin);
    const key = await withKey(member, 'read');
    const require = () => admin.patch('/api/settings', { requiresSecondFactor: true });
    expect((await require()).status).toBe(409);
    await turnOnSecondFactor(admin);
    succeeded(await require());

    for (const _ of ['required', 'reset']) {
      expect((await member.get('/api/account')).status).toBe(401);
      succeeded(await member.login());
      expect(succeeded(await member.get('/api/account')).owesSecondFactor).toBe(true);
      for (const client of [member, key])
        expect((await client.get('/api/risk-subjects')).body.code).toBe('second-factor-required');
      await expect(member.socket()).rejects.toThrow('dos pasos');
      await turnOnSecondFactor(member);
      for (const client of [member, key]) succeeded(await client.get('/api/risk-subjects'));
      expect((await member.delete(`/api/members/${admin.userId}/two-factor`)).status).toBe(403);
      succeeded(await admin.delete(`/api/members/${member.userId}/two-factor`));
    }
    expect((await admin.delete(`/api/members/${admin.userId}/two-factor`)).status).toBe(409);
    expect(succeeded(await admin.get('/api/members')).members.map((each) => each.hasSecondFactor)).toEqual([
      true,
      false,
    ]);
  });
});

test('a member sees their sessions, and ends one or all the others', async () => {
  const user = await server.signUp();
  const [laptop, script] = [server.anonymous(), server.anonymous()];
  const edge = { 'user-agent': 'Mozilla/5.0 (Windows NT 10.0) Chrome/156.0 Safari/537.36 Edg/156.0' };
  await laptop.request('POST', '/api/auth/login', { username: user.email, password: PASSWORD }, edge);
  await script.login(user.email);
  const socket = await laptop.socket();
  const { sessions } = succeeded(await user.get('/api/account/sessions'));
  expect(sessions.map(({ current }) => current)).toEqual([true, false, false]);
  succeeded(
    await user.delete(`/api/account/sessions/${sessions.find(({ device }) => device === 'Edge en Windows').id}`),
  );
  await eventually(() => socket.disconnected);
  const statuses = () =>
    Promise.all([user, laptop, script].map(async (client) => (await client.get('/api/account')).status));
  expect(await statuses()).toEqual([200, 401, 200]);
  succeeded(await user.delete('/api/account/sessions'));
  expect(await statuses()).toEqual([200, 401, 401]);
});

test('an API key acts as its member, stores no clave, notes its use, and ends when revoked or with its member', async () => {
  const admin = await server.signUp();
  const member = await addColleague(server, admin);
  const [reader, writer] = [await withKey(member, 'read'), await withKey(member, 'write')];
  const uses = async () =>
    succeeded(await member.get('/api/account/api-keys'))
      .keys.filter((key) => key.lastUsedAt)
      .map(({ id }) => id);
  expect(await uses()).toEqual([]);
  expect((await writer.post('/api/risk-subjects', { riskRut: '76900101-8', siiPassword: 'clave' })).status).toBe(403);
  await writer.addSubject('76900101-8');
  expect(await uses()).toEqual([writer.id]);
  expect((await writer.patch('/api/settings/firm', { name: 'Otro' })).body.code).toBe('admin-only');
  expect(succeeded(await reader.get('/api/risk-subjects')).totalRiskSubjects).toBe(1);

  expect((await admin.delete(`/api/account/api-keys/${reader.id}`)).status).toBe(404);
  succeeded(await member.delete(`/api/account/api-keys/${reader.id}`));
  succeeded(await writer.get('/api/risk-subjects'));
  succeeded(await admin.delete(`/api/members/${member.userId}`));
  for (const key of [reader, writer]) expect((await key.get('/api/risk-subjects')).status).toBe(401);
});

test("only an admin's latest link resets a password, once, and the second factor is still asked for", async () => {
  const admin = await server.signUp();
  const member = await addColleague(server, admin);
  const { secret } = await turnOnSecondFactor(member);
  const makeLink = async () =>
    succeeded(await admin.post(`/api/members/${member.userId}/password-reset`)).path.split('=')[1];
  const redeem = async (token: string, password = 'una-nueva-distinta') =>
    (await server.anonymous().post('/api/auth/password-reset', { token, password })).status;
  const [replaced, token] = [await makeLink(), await makeLink()];
  expect((await admin.post(`/api/members/${admin.userId}/password-reset`)).status).toBe(409);
  expect((await server.anonymous().get(`/api/auth/setup?reset=${token}`)).body.reset).toEqual({ email: member.email });
  expect([await redeem(replaced), await redeem(token, 'corta'), await redeem(token), await redeem(token)]).toEqual([
    403, 400, 200, 403,
  ]);
  expect((await member.get('/api/account')).status).toBe(401);
  expect(await login(member, undefined, 'una-nueva-distinta')).toMatchObject(NEEDS_CODE);
  expect((await login(member, codeFor(secret, 1), 'una-nueva-distinta')).status).toBe(200);
});

test('an invitation that was just used cannot be revoked, and the admin hears that someone joined', async () => {
  const admin = await server.signUp();
  const { id, token } = succeeded(await admin.post('/api/members/invitations', {}));
  const { events } = await admin.socket();
  await server.signUp({ invitation: token });
  await eventually(() => events.some(({ payload }) => payload.topics?.includes('members')));
  expect(await admin.delete(`/api/members/invitations/${id}`)).toMatchObject({
    status: 404,
    body: { message: expect.stringContaining('ya se usó') },
  });
});

test('nothing secret is stored in the clear, a rotation keeps it all, and the operator can remove a second factor', async () => {
  const user = await server.signUp();
  const key = await withKey(user, 'read');
  const { secret, recoveryCodes } = await turnOnSecondFactor(user);
  const stored = JSON.stringify([
    await server.sql("select encode(sealed_secret, 'escape'), recovery_hashes from second_factors"),
    await server.sql('select * from api_keys'),
  ]);
  for (const clear of [secret, key.token, recoveryCodes[0], recoveryCodes[0].replaceAll('-', '')])
    expect(stored + server.logs()).not.toContain(clear);

  expect((await server.cli(['rotate-secret'])).status).toBe(0);
  expect((await login(user, codeFor(secret, 1))).status).toBe(200);
  succeeded(await key.get('/api/risk-subjects'));

  const { stdout } = await server.cli(['reset-password', user.email, '--second-factor']);
  expect((await login(user, undefined, stdout.trim().split('\n').at(-1))).status).toBe(200);
});

test('restored without the secret, a key still works, and a recovery code gets its member in', {
  tags: 'slow',
}, async () => {
  const user = await server.signUp();
  const key = await withKey(user, 'read');
  const { secret, recoveryCodes } = await turnOnSecondFactor(user);
  const file = join(server.dataDir, 'respaldo');
  expect((await server.cli(['backup', file])).status).toBe(0);
  const storage = await createStorage();
  onTestFinished(() => storage.remove());
  expect((await runSereno(['restore', file], storage.env)).status).toBe(0);
  const restored = await startServer({ storage });
  onTestFinished(() => restored.stop());
  const enter = (code: string) =>
    restored.anonymous().post('/api/auth/login', { username: user.email, password: PASSWORD, code });
  succeeded(await key.at(restored.url).get('/api/risk-subjects'));
  expect((await enter(codeFor(secret, 1))).body.message).toContain('código de recuperación');
  succeeded(await enter(recoveryCodes[0]));
});
