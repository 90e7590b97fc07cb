/** @module-tag slow */
import { setTimeout as sleep } from 'node:timers/promises';
import fc from 'fast-check';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { type Client, succeeded } from '../support/client.ts';
import { eventually } from '../support/eventually.ts';
import { AS_OF, addInventedClient, inventedClient, uploadAll } from '../support/invented-client.ts';
import { CAN_SIGNAL } from '../support/sereno-process.ts';
import { startServer, type TestServer } from '../support/server.ts';

const KILLS = 6;
const RECIPE = { months: 6, documentsPerMonth: 1500 };

let server: TestServer;
beforeAll(async () => {
  server = await startServer();
});
afterAll(() => server.stop());

const figuresOf = ({ riskAssessment: { documents, exposure, score } }) => ({ documents, exposure, score });

/** Uploads and starts runs until the server dies, noting what it acknowledged. */
async function keepBusy(user: Client, seed: number, acknowledged: { uploads: string[]; runs: Set<string> }) {
  const { rut, files } = inventedClient(seed, RECIPE);
  const { id } = (await user.post('/api/risk-subjects', { riskRut: rut })).body;
  for (;;)
    for (const { name, bytes } of files) {
      acknowledged.uploads.push(succeeded(await user.upload(name, bytes)).queryId);
      acknowledged.runs.add(succeeded(await user.post('/api/pipelines', { riskSubjectId: id, asOf: AS_OF }))._id);
    }
}

test('kill -9 at random moments loses nothing acknowledged, half stores nothing, and every run ends once', {
  timeout: 900_000,
}, async () => {
  const user = await server.signUp();
  const acknowledged = { uploads: [], runs: new Set<string>() };
  const delays = fc.sample(fc.noBias(fc.integer({ min: 0, max: 1500 })), { seed: 12, numRuns: KILLS });
  for (const [round, delay] of delays.entries()) {
    const before = acknowledged.uploads.length;
    const busy = [0, 1].map((lane) => keepBusy(user, round * 2 + lane, acknowledged).catch((error) => error));
    await eventually(() => acknowledged.uploads.length > before);
    await sleep(delay);
    await server.kill();
    for (const error of await Promise.all(busy)) expect(error.message).toMatch(/fetch failed|terminated/);
    await server.restart();
  }

  const stored = (await user.get('/api/query/list?size=1000')).body.queriesHistory;
  expect(stored.map(({ queryId }) => queryId)).toEqual(expect.arrayContaining(acknowledged.uploads));
  const listed = (await user.get('/api/pipelines?limit=1000&brief=true')).body.data;
  const runs = listed.map(({ _id }) => _id);
  expect(runs).toEqual(expect.arrayContaining([...acknowledged.runs]));
  for (const id of runs) expect((await user.ended(id)).status).toBe(5);
  const endings = await server.sql('select pipeline_id from notifications');
  // The server's own runs tell nobody, unless someone then asked for one.
  const watched = new Set(
    (await server.sql('select pipeline_id from pipeline_watchers')).map((row) => row.pipeline_id),
  );
  const awaited = listed.filter(({ _id, automatic }) => !automatic || acknowledged.runs.has(_id) || watched.has(_id));
  expect(endings.map(({ pipeline_id }) => pipeline_id).sort()).toEqual(awaited.map(({ _id }) => _id).sort());

  // A half-stored file would pass for "the same file again" and stay half, so its taxpayer's figures would differ.
  const undisturbed = await server.signUp();
  for (let taxpayer = 0; taxpayer < KILLS * 2; taxpayer++) {
    const { rut, files } = inventedClient(taxpayer, RECIPE);
    const { id } = (await user.post('/api/risk-subjects', { riskRut: rut })).body;
    await uploadAll(user, files);
    const { subject } = await addInventedClient(undisturbed, taxpayer, RECIPE);
    expect(figuresOf(await user.evaluate(id, AS_OF))).toEqual(figuresOf(await undisturbed.evaluate(subject.id, AS_OF)));
    expect((await user.get(`/api/query/risk-subject?id=${id}`)).body.total).toBe(files.length);
  }
});

test.runIf(CAN_SIGNAL)('SIGTERM lets a request and a run under way finish, and exits 0', async () => {
  const user = await server.signUp();
  const { subject } = await addInventedClient(user, 99, RECIPE);
  const socket = await user.socket();

  let finishBody: () => void;
  const body = new ReadableStream({
    start(controller) {
      controller.enqueue(Buffer.from('{"riskRut":'));
      finishBody = () => {
        controller.enqueue(Buffer.from('"76900101-8"}'));
        controller.close();
      };
    },
  });
  const headers = { authorization: `Bearer ${user.token}`, 'content-type': 'application/json' };
  const slowRequest = fetch(`${server.url}/api/risk-subjects`, { method: 'POST', headers, body, duplex: 'half' });

  const exit = new Promise((resolve) =>
    socket.on('pipelineStatusUpdate', ({ status }) => status === 4 && resolve(server.kill('SIGTERM'))),
  );
  const run = succeeded(await user.post('/api/pipelines', { riskSubjectId: subject.id }));
  await eventually(() => server.logs().includes('draining') && socket.disconnected);
  finishBody();
  expect((await slowRequest).ok).toBe(true);
  expect(await exit).toMatchObject({ status: 0 });

  const stoppedAt = server.now().toISOString();
  await server.restart();
  const ended = (await user.get(`/api/pipelines/${run._id}`)).body;
  expect([ended.status, ended.finishedAt < stoppedAt]).toEqual([5, true]);
});
