import { cpSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { rutFromBody } from '../../lib/domain/rut.ts';
import { deriveSecrets } from '../../server/infra/secrets.ts';
import type { Client } from '../support/client.ts';
import { eventually } from '../support/eventually.ts';
import { AS_OF, addInventedClient } from '../support/invented-client.ts';
import { runSereno } from '../support/sereno-process.ts';
import { startServer, type TestServer } from '../support/server.ts';
import { createStorage, type DatabaseKind, DEFAULT_DATABASE, type Storage, scratchFolder } from '../support/storage.ts';

const CLAVE = 'clave-del-cliente';
const folder = scratchFolder();
const backupFile = join(folder, 'respaldo');

let source: TestServer;
let user: Client;
let subjectId: string;
let original: unknown[];
let backedUp: { status: number; stdout: string };

const secretOf = (server: TestServer) => readFileSync(join(server.dataDir, 'secret'), 'utf8').trim();

const everything = (client: Client) =>
  Promise.all(
    ['/api/pipelines', '/api/query/list?size=100', '/api/members', `/api/risk-subjects/${subjectId}/trends`].map(
      async (path) => (await client.get(path)).body,
    ),
  );

const credentialState = async (client: Client) =>
  (await client.get(`/api/risk-subjects/${subjectId}`)).body.credentials.state;

async function storedClave(server: TestServer, secret: string) {
  const [row] = await server.sql('select sealed_clave from risk_subjects where id = $1', [subjectId]);
  return deriveSecrets(secret).open(row.sealed_clave, subjectId);
}

async function emptyStorage(database?: DatabaseKind) {
  const storage = await createStorage(database);
  onTestFinished(storage.remove);
  return storage;
}

async function signInOn(storage: Storage, options = {}) {
  const server = await startServer({ storage, ...options });
  onTestFinished(server.stop);
  const client = server.anonymous();
  expect((await client.login(user.email)).status).toBe(200);
  return { server, client };
}

beforeAll(async () => {
  source = await startServer();
  user = await source.signUp({ name: 'Rocío "Ñanco" \\ \u2028 Soto' });
  subjectId = (await addInventedClient(user, 1)).subject.id;
  await user.patch(`/api/risk-subjects/${subjectId}/update-credentials`, { siiPassword: CLAVE });
  await user.evaluate(subjectId, AS_OF);
  original = await everything(user);
  backedUp = await source.cli(['backup', backupFile]);
});

afterAll(async () => {
  await source.stop();
  rmSync(folder, { recursive: true });
});

test('a backup is made while the server runs, leaves the secret out, and says so', () => {
  expect(backedUp).toMatchObject({ status: 0, stdout: expect.stringContaining('no incluye el secreto') });
  const text = gunzipSync(readFileSync(backupFile)).toString();
  expect(text).toContain(subjectId);
  for (const secret of [CLAVE, secretOf(source)]) expect(text).not.toContain(secret);
});

test('restored with the secret, in the embedded database and from there back, everything is as it was', {
  tags: 'slow',
}, async () => {
  const env = { SERENO_SECRET: secretOf(source) };
  let file = backupFile;
  for (const database of new Set<DatabaseKind>(['embedded', DEFAULT_DATABASE])) {
    const storage = await emptyStorage(database);
    expect(await runSereno(['restore', file], { ...storage.env, ...env })).toMatchObject({ status: 0 });
    file = join(folder, `desde-${database}`);
    expect(await runSereno(['backup', file], storage.env)).toMatchObject({ status: 0 });
    const { server, client } = await signInOn(storage, { env });
    expect(await everything(client)).toEqual(original);
    expect([await credentialState(client), await storedClave(server, env.SERENO_SECRET)]).toEqual(['stored', CLAVE]);
    const again = await client.evaluate(subjectId, AS_OF);
    expect(again.riskAssessment.exposure).toEqual(original[0].data[0].riskAssessment.exposure);
    expect((await client.get('/api/pipelines')).body.data[0]._id).toBe(again._id);
  }
});

test('restored without the secret, everything opens and the clave is marked for re-entry until the secret is back', {
  tags: 'slow',
}, async () => {
  const storage = await emptyStorage();
  expect(await runSereno(['restore', backupFile], storage.env)).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('ingresarlas de nuevo'),
  });
  const { server, client } = await signInOn(storage);
  expect(await everything(client)).toEqual(original);
  expect(await credentialState(client)).toBe('unreadable');
  await server.restart({ SERENO_SECRET: secretOf(source) });
  await client.login(user.email);
  expect(await credentialState(client)).toBe('stored');
});

test('a damaged backup restores nothing, and a database that holds data is refused', { tags: 'slow' }, async () => {
  const storage = await emptyStorage();
  const bytes = readFileSync(backupFile);
  const lines = gunzipSync(bytes).toString().trimEnd().split('\n');
  const refusals = [
    [bytes.subarray(0, bytes.length - 2000), 'dañado'],
    [gzipSync(`${lines.slice(0, -1).join('\n')}\n`), 'dañado'],
    ['RUT;Periodo', 'no es un respaldo'],
    [gzipSync(`${lines[0].replace(/"schemaVersion":\d+/, '"schemaVersion":9999')}\n`), 'versión más nueva'],
  ];
  for (const [content, cause] of refusals) {
    writeFileSync(join(folder, 'malo'), content);
    expect(await runSereno(['restore', join(folder, 'malo')], storage.env)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining(cause as string),
    });
  }
  expect((await runSereno(['restore', backupFile], storage.env)).status).toBe(0);
  expect(await runSereno(['restore', backupFile], storage.env)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('ya tiene datos'),
  });
});

test('a run that was under way at the backup ends after the restore', { tags: 'slow' }, async () => {
  const storage = await emptyStorage();
  const server = await startServer();
  onTestFinished(server.stop);
  const owner = await server.signUp({ email: user.email });
  await owner.post('/api/risk-subjects/batch', {
    subjects: Array.from({ length: 200 }, (_, n) => ({ rut: rutFromBody(76_900_200 + n) })),
  });
  await owner.post('/api/pipelines/batch', {});
  await server.kill();
  const file = join(folder, 'en-curso');
  await server.cli(['backup', file]);
  expect(gunzipSync(readFileSync(file)).toString()).toMatch(/{"job":{"name":"[^"]*pipeline/);
  await runSereno(['restore', file], storage.env);
  const { client } = await signInOn(storage);
  await eventually(async () => (await client.get('/api/pipelines?running=true&brief=true')).body.total === 0);
  expect((await client.get('/api/pipelines?brief=true')).body.total).toBe(200);
});

/** This build, with one more migration. */
function laterRelease(): string {
  const root = join(folder, 'later');
  const migrations = join(root, 'server/infra/database/migrations');
  for (const path of ['package.json', 'dist/server', 'server/infra/database/migrations'])
    cpSync(path, join(root, path), { recursive: true });
  symlinkSync(resolve('node_modules'), join(root, 'node_modules'), 'junction');
  const journal = JSON.parse(readFileSync(join(migrations, 'meta/_journal.json'), 'utf8'));
  const last = journal.entries.at(-1);
  journal.entries.push({ ...last, when: last.when + 1, tag: '9999_later' });
  writeFileSync(join(migrations, 'meta/_journal.json'), JSON.stringify(journal));
  writeFileSync(join(migrations, '9999_later.sql'), 'alter table users add column nickname text');
  return join(root, 'dist/server/cli/main.js');
}

test('the embedded database is backed up before a migration, and an older release then refuses it', {
  tags: 'slow',
}, async () => {
  const storage = await emptyStorage('embedded');
  await runSereno(['restore', backupFile], storage.env);
  const { server, client } = await signInOn(storage, { main: laterRelease() });
  expect(await everything(client)).toEqual(original);
  await server.kill('SIGTERM');
  expect(await runSereno(['serve'], { ...storage.env, PORT: '0' })).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('versión más nueva'),
  });
  const [kept] = readdirSync(join(storage.dataDir, 'backups'));
  const earlier = await emptyStorage();
  await runSereno(['restore', join(storage.dataDir, 'backups', kept)], earlier.env);
  expect(await everything((await signInOn(earlier)).client)).toEqual(original);
});

test('rotate-secret, while the server runs, signs everyone out and keeps the claves', async () => {
  const old = secretOf(source);
  expect((await source.cli(['rotate-secret'])).status).toBe(0);
  expect(secretOf(source)).not.toBe(old);
  expect((await user.get('/api/account')).status).toBe(401);
  expect([await storedClave(source, old), await storedClave(source, secretOf(source))]).toEqual([null, CLAVE]);
  await user.login();
  await user.patch(`/api/risk-subjects/${subjectId}/update-credentials`, { siiPassword: 'otra-clave' });
  expect(await storedClave(source, secretOf(source))).toBe('otra-clave');

  const fromSetting = { SERENO_SECRET: secretOf(source) };
  expect(await source.cli(['rotate-secret'], fromSetting)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('SERENO_NEW_SECRET'),
  });
  await source.cli(['rotate-secret'], { ...fromSetting, SERENO_NEW_SECRET: 'el-secreto-siguiente' });
  expect(await storedClave(source, 'el-secreto-siguiente')).toBe('otra-clave');
});
