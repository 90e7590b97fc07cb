import { once } from 'node:events';
import { createServer } from 'node:http';
import { afterAll, afterEach, beforeAll, beforeEach, expect, test } from 'vitest';
import { rutFromBody } from '../../lib/domain/rut.ts';
import { succeeded } from '../support/client.ts';
import { eventually } from '../support/eventually.ts';
import { addInvented, owing } from '../support/invented-subjects.ts';
import { monitoringTick, sleepThrough } from '../support/monitoring.ts';
import { addColleague, batchEnded, fetched, startRun, takeNotifications, updatesOf } from '../support/runs.ts';
import { startServer, type TestServer } from '../support/server.ts';

// An SII that keeps every call waiting until it is released, and then has nothing of use to say.
let gate: Promise<void>;
let release: () => void;
const sii = createServer((_, response) => void gate.then(() => response.writeHead(404).end()));

let server: TestServer;
beforeAll(async () => {
  gate = Promise.resolve();
  await once(sii.listen(0, '127.0.0.1'), 'listening');
  server = await startServer({ env: { SERENO_SOURCES: `http://127.0.0.1:${sii.address().port}` } });
});
beforeEach(() => {
  gate = new Promise((resolve) => {
    release = resolve;
  });
});
afterEach(() => release());
afterAll(async () => {
  await server.stop();
  sii.close();
});

const reaches = (client, pipelineId: string, status: number) =>
  eventually(async () => (await fetched(client, `/api/pipelines/${pipelineId}`)).status === status);

async function addMany(client, count: number): Promise<string[]> {
  const subjects = Array.from({ length: count }, (_, index) => ({ rut: rutFromBody(76_910_000 + index) }));
  return succeeded(await client.post('/api/risk-subjects/batch', { subjects })).results.map(({ id }) => id);
}

test('simultaneous requests share one run, and each user who asked is told once', async () => {
  const client = await server.signUp();
  const colleague = await addColleague(server, client);
  const subject = await addInvented(client, owing(1));
  const runs = await Promise.all(
    [client, colleague, client, colleague, client].map((who) => startRun(who, subject.id)),
  );
  expect(new Set(runs.map(({ _id }) => _id)).size).toBe(1);
  expect((await fetched(client, '/api/pipelines?running=true')).total).toBe(1);

  release();
  const { status, riskAssessment } = await client.ended(runs[0]._id);
  expect(status).toBe(5);
  expect(riskAssessment.sources).toContainEqual(expect.objectContaining({ source: 'sii-public', outcome: 'failed' }));
  for (const who of [client, colleague]) expect(await takeNotifications(who)).toMatchObject([{ title: subject.name }]);
});

test('with no data and a source that failed, a run ends in 6 and says what to do', async () => {
  release();
  const client = await server.signUp();
  const socket = await client.socket();
  const run = await client.evaluate((await client.addSubject('76900101-8')).id);
  expect(run).toMatchObject({ status: 6, errorDetails: expect.stringMatching(/^No hay datos.*subir/) });
  await eventually(() => updatesOf(socket, run._id).some(({ errorDetails }) => errorDetails === run.errorDetails));
  expect(await takeNotifications(client)).toMatchObject([
    { title: 'No se pudo evaluar a 76.900.101-8', message: run.errorDetails },
  ]);
});

test('a run that fetches nothing ends while every fetch is stuck', async () => {
  const client = await server.signUp();
  const [sampleId, ...ids] = await addMany(client, 12);
  await server.sql('update risk_subjects set sample = true where id = $1', [sampleId]);
  const stuck = await Promise.all(ids.map((id) => startRun(client, id)));

  const { status, riskAssessment } = await client.evaluate(sampleId);
  expect(status).toBe(5);
  expect(riskAssessment.sources.filter(({ source }) => source.startsWith('sii'))).toEqual([]);
  expect((await fetched(client, '/api/pipelines?running=true')).total).toBe(ids.length);
  release();
  await Promise.all(stuck.map(({ _id }) => client.ended(_id)));
});

test("a user's run jumps its batch's queue, and still happens once", async () => {
  const client = await server.signUp();
  await addMany(client, 6);
  const socket = await client.socket();
  const batch = succeeded(await client.post('/api/pipelines/batch', {}));
  expect(batch.estimatedSeconds).not.toBeNull();
  const queued = await eventually(async () => {
    const waiting = (await fetched(client, '/api/pipelines?limit=6')).data.filter(({ status }) => status === 1);
    return waiting.length === 4 && waiting[0];
  });
  expect((await startRun(client, queued.riskSubjectId))._id).toBe(queued._id);
  await reaches(client, queued._id, 2);

  release();
  expect(await batchEnded(client, batch.id)).toMatchObject({ total: 6, failed: 6 });
  await eventually(() => updatesOf(socket, queued._id).at(-1).status === 6);
  const statuses = updatesOf(socket, queued._id).filter(({ progress }) => !progress);
  expect(statuses.map(({ status }) => status)).toEqual([1, 2, 3, 4, 6]);
  expect((await takeNotifications(client)).map(({ path }) => path)).toEqual([
    `/contribuyentes/quickview/${queued.riskSubjectId}`,
    '/dashboard',
  ]);
});

test('a batch whose last taxpayer is deleted mid-run still ends, with its summary', async () => {
  const client = await server.signUp();
  const [doomed, sampleId] = await addMany(client, 2);
  await server.sql('update risk_subjects set sample = true where id = $1', [sampleId]);
  const run = await startRun(client, doomed);
  const { id } = succeeded(await client.post('/api/pipelines/batch', { riskSubjectIds: [doomed, sampleId] }));
  await reaches(client, run._id, 2);
  await eventually(async () => (await fetched(client, `/api/pipelines/batch/${id}`)).finished === 1);
  succeeded(await client.delete(`/api/risk-subjects/${doomed}`));

  release();
  const [summary, ...others] = await eventually(async () => {
    const taken = await takeNotifications(client);
    return taken.length > 0 && taken;
  });
  expect([summary.message, others]).toEqual([expect.stringContaining('1 contribuyente evaluado'), []]);
  expect((await client.get(`/api/pipelines/${run._id}`)).status).toBe(404);
});

test('a run whose job is given up ends in 6, and its late worker changes nothing', async () => {
  const client = await server.signUp();
  const run = await startRun(client, (await addInvented(client, owing(2))).id);
  await reaches(client, run._id, 2);
  // What the queue does with a job whose retries are spent.
  await server.sql(
    `insert into pgboss.job (name, data, source_name)
     select 'given-up', data, name from pgboss.job where data ->> 'pipelineId' = $1`,
    [run._id],
  );
  const failed = await client.ended(run._id);
  expect(failed).toMatchObject({ status: 6, errorDetails: expect.stringContaining('error inesperado') });

  release();
  const unfinished = `select 1 from pgboss.job where data ->> 'pipelineId' = $1 and state <= 'active'`;
  await eventually(async () => (await server.sql(unfinished, [run._id])).length === 0);
  expect(await fetched(client, `/api/pipelines/${run._id}`)).toEqual(failed);
  expect(await takeNotifications(client)).toHaveLength(1);
});

test('two workers on the same run take it forward once', async () => {
  const client = await server.signUp();
  const socket = await client.socket();
  const run = await startRun(client, (await addInvented(client, owing(3))).id);
  const jobs = `from pgboss.job where data ->> 'pipelineId' = $1`;
  await server.sql(`insert into pgboss.job (name, data) select name, data ${jobs}`, [run._id]);
  await eventually(async () => (await server.sql(`select 1 ${jobs} and state = 'active'`, [run._id])).length === 2);

  release();
  await eventually(async () => (await server.sql(`select 1 ${jobs} and state <= 'active'`, [run._id])).length === 0);
  await eventually(() => updatesOf(socket, run._id).at(-1).status === 5);
  const statuses = updatesOf(socket, run._id).filter(({ progress }) => !progress);
  expect(statuses.map(({ status }) => status)).toEqual([1, 2, 3, 4, 5]);
  expect(await takeNotifications(client)).toHaveLength(1);
});

test('monitoring tells of a failure when it starts, and not again while it lasts', async () => {
  release();
  const client = await server.signUp();
  await addInvented(client, { seed: 4 });
  await client.addSubject('76900101-8');
  succeeded(await client.patch('/api/settings', { monitoring: 'daily' }));

  await monitoringTick(server);
  const [{ message }, ...others] = await takeNotifications(client);
  expect(others).toEqual([]);
  for (const words of ['una fuente dejó de responder', '76.900.101-8: no se pudo evaluar'])
    expect(message).toContain(words);

  await sleepThrough(server, client, 1);
  await monitoringTick(server);
  expect((await fetched(client, '/api/pipelines')).total).toBe(4);
  expect(await takeNotifications(client)).toEqual([]);
});
