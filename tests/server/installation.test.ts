import { mkdirSync, readdirSync, readFileSync, renameSync, rmSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { deriveSecrets } from '../../server/infra/secrets.ts';
import { type Client, PASSWORD, succeeded } from '../support/client.ts';
import { eventually } from '../support/eventually.ts';
import { codeFor, turnOnSecondFactor } from '../support/second-factor.ts';
import { runSereno } from '../support/sereno-process.ts';
import { startServer, type TestServer } from '../support/server.ts';
import { namesList, zipOf } from '../support/small-files.ts';
import { createStorage, DEFAULT_DATABASE, scratchFolder } from '../support/storage.ts';

const BACKUPS = '/api/installation/backups';
const CLAVE = 'clave-del-cliente';

function form(name: string, bytes: Uint8Array, fields = {}) {
  const body = new FormData();
  for (const [field, value] of Object.entries<string>(fields)) body.append(field, value);
  body.append('file', new Blob([bytes]), name);
  return body;
}

// These tests follow one installation, in order.
describe('an installation with no terminal', { tags: 'slow' }, () => {
  const folder = scratchFolder();
  const second = join(folder, 'Nube de Ñuñoa');
  let server: TestServer;
  let admin: Client;
  let subject: { id: string };
  let recoveryKey: string;
  let factor: { secret: string };

  beforeAll(async () => {
    mkdirSync(second);
    server = await startServer({ database: 'embedded' });
    admin = await server.signUp();
    subject = await admin.addSubject('76900101-8', { siiPassword: CLAVE });
    factor = await turnOnSecondFactor(admin);
  });
  afterAll(async () => {
    await server.stop();
    rmSync(folder, { recursive: true });
  });

  const choose = (path: string, password = PASSWORD) =>
    admin.put(`${BACKUPS}/second-folder`, { folder: path, password });
  const copy = () => readFileSync(join(second, readdirSync(second)[0]));

  test('a second folder needs the password and a folder that outlives the data, and gets an encrypted copy at once', async () => {
    expect((await choose(second, 'otra-contraseña')).body.code).toBe('wrong-password');
    for (const path of [join(folder, 'nada'), 'relativa', server.dataDir])
      expect((await choose(path)).body.code).toBe('bad-folder');
    expect((await admin.get(BACKUPS)).body).toMatchObject({ first: { lastAt: null, overdue: false }, second: null });

    ({ recoveryKey } = succeeded(await choose(`"${second}"`)));
    const state = (await admin.get(BACKUPS)).body;
    expect(state.second).toMatchObject({ folder: second, lastAt: expect.stringMatching(/^2026-12-15/), failure: null });
    expect(copy().toString('latin1')).toMatch(/^age-encryption.org\/v1\n/);
    const kept = JSON.stringify(state) + server.logs() + readFileSync(join(server.dataDir, 'second-folder.json'));
    expect(kept).not.toContain(recoveryKey);
  });

  test('the recovery key alone restores everything from the first screen, and a wrong key or a cut copy nothing', async () => {
    const other = await startServer({ env: { SERENO_SIGNUP: 'first' } });
    onTestFinished(other.stop);
    const visitor = other.anonymous();
    const restore = (bytes: Uint8Array, fields: object, headers = {}) =>
      visitor.request('POST', '/api/installation/restore', form('copia.age', bytes, fields), headers);
    const { generateIdentity } = await import('age-encryption');
    for (const [bytes, key, cause] of [
      [copy(), '', /está cifrado/],
      [copy(), recoveryKey.slice(0, -1), /mal escrita/],
      [copy(), await generateIdentity(), /no es la clave/],
      [copy().subarray(0, -20), recoveryKey, /incompleto/],
      [copy().subarray(0, 60), recoveryKey, /incompleto/],
    ])
      expect(await restore(bytes, { recoveryKey: key })).toMatchObject({
        status: 400,
        body: { message: expect.stringMatching(cause) },
      });
    expect((await restore(copy(), { recoveryKey }, { 'x-forwarded-for': '203.0.113.9' })).body.code).toBe(
      'setup-token-needed',
    );
    expect((await restore(copy(), { recoveryKey }, { origin: 'https://otro.example' })).status).toBe(403);
    expect((await visitor.get('/api/auth/setup')).body.signup).toBe('first');

    expect(succeeded(await restore(copy(), { recoveryKey: ` ${recoveryKey.toLowerCase()}\n` }))).toEqual({
      unreadableClaves: 0,
    });
    const [{ sealed_clave }] = await other.sql('select sealed_clave from risk_subjects');
    const secret = readFileSync(join(other.dataDir, 'secret'), 'utf8').trim();
    expect(deriveSecrets(secret).open(sealed_clave, subject.id)).toBe(CLAVE);
    expect((await restore(copy(), { recoveryKey })).status).toBe(403);
    expect((await visitor.login(admin.email)).body.code).toBe('second-factor');
    const code = codeFor(factor.secret, 1);
    succeeded(await visitor.post('/api/auth/login', { username: admin.email, password: PASSWORD, code }));
    expect((await visitor.evaluate(subject.id)).riskSubjectId).toBe(subject.id);
  });

  test('the command restores that copy too, with the key on its input', async () => {
    const storage = await createStorage();
    onTestFinished(storage.remove);
    const restored = await runSereno(
      ['restore', join(second, readdirSync(second)[0])],
      storage.env,
      `${recoveryKey}\n`,
    );
    expect(restored).toMatchObject({ status: 0, stdout: expect.not.stringContaining('ingresarlas de nuevo') });
  });

  test.runIf(DEFAULT_DATABASE === 'embedded')(
    'days later it says so, backs up by itself, and lets only its own old backups go',
    async () => {
      const backups = join(server.dataDir, 'backups');
      const old = ['2026-09-01', '2026-09-02', '2026-09-03'].map((day) => `sereno-${day}.sereno-backup`);
      for (const [index, name] of [...old, 'mío.sereno-backup'].entries()) {
        writeFileSync(join(backups, name), '');
        utimesSync(join(backups, name), new Date(2026, 8, 1 + index), new Date(2026, 8, 1 + index));
      }
      renameSync(second, `${second}.desconectada`);
      await server.setClock('2026-12-19');
      expect((await admin.get(BACKUPS)).body).toMatchObject({ first: { overdue: true }, second: { overdue: true } });
      const state = await eventually(async () => {
        const { body } = await admin.get(BACKUPS);
        return body.second.failure && body;
      }, 110_000);
      expect(state).toMatchObject({
        first: { overdue: false, failure: null },
        second: { overdue: true, failure: expect.stringContaining('no existe') },
      });
      expect(readdirSync(backups).sort()).toEqual([
        'mío.sereno-backup',
        old[2],
        'sereno-2026-12-15.sereno-backup',
        'sereno-2026-12-19.sereno-backup',
      ]);
      renameSync(`${second}.desconectada`, second);
      expect(succeeded(await admin.post(BACKUPS)).second).toMatchObject({ overdue: false, failure: null });
    },
  );

  test('an admin downloads a backup, which holds no secret, and imports a bulk list', async () => {
    expect((await admin.post(`${BACKUPS}/download`, { password: 'otra-contraseña' })).status).toBe(403);
    const text = gunzipSync(succeeded(await admin.post(`${BACKUPS}/download`, { password: PASSWORD }))).toString();
    expect(text).toContain(subject.id);
    expect(text).not.toContain(readFileSync(join(server.dataDir, 'secret'), 'utf8').trim());

    const path = '/api/installation/bulk-lists';
    const archive = zipOf({ 'n.txt': namesList([[76_900_101, 'VIÑA ÑIRRE SPA']]) });
    expect((await admin.post(path, form('cortada.zip', archive.subarray(0, -30)))).status).toBe(422);
    expect(succeeded(await admin.post(path, form('PUB_NOMBRES_PJ.zip', archive))).message).toMatch(
      /^Se importó .*1 contribuyente\.$/,
    );
    expect((await admin.get(path)).body).toMatchObject({
      progress: null,
      lists: [{ taxpayers: 1 }, { taxpayers: null }, { taxpayers: null }],
    });
    expect(readdirSync(server.dataDir).filter((name) => /^(scratch|copy)-/.test(name))).toEqual([]);
  });

  test("with a second workspace no admin reaches everybody's data", async () => {
    await server.signUp();
    expect((await admin.get(BACKUPS)).body).toEqual({ first: null, second: null, shared: true });
    for (const reply of [
      await admin.post(`${BACKUPS}/download`, { password: PASSWORD }),
      await choose(second),
      await admin.post('/api/installation/bulk-lists', form('n.txt', Buffer.from('x'))),
    ])
      expect(reply).toMatchObject({ status: 403, body: { code: 'shared-server' } });
  });
});
