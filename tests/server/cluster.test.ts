import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { type Client, succeeded } from '../support/client.ts';
import { eventually } from '../support/eventually.ts';
import { AS_OF, addInventedClient } from '../support/invented-client.ts';
import { startCluster } from '../support/postgres-cluster.ts';
import { startServer, startWorker, type TestServer } from '../support/server.ts';
import { createStorage, DEFAULT_DATABASE } from '../support/storage.ts';

describe.skipIf(DEFAULT_DATABASE !== 'postgres')('two API nodes and two workers on PostgreSQL', () => {
  let cluster: Awaited<ReturnType<typeof startCluster>>;
  let nodes: TestServer[];
  let workers: Awaited<ReturnType<typeof startWorker>>[];
  let user: Client;
  let elsewhere: Client;
  const subjectIds: string[] = [];

  beforeAll(async () => {
    cluster = await startCluster();
    const storage = await createStorage('postgres', cluster.url);
    // All at once, on an empty database: only one may migrate it.
    nodes = await Promise.all([0, 1].map(() => startServer({ storage, env: { SERENO_LOG_LEVEL: 'debug' } })));
    workers = await Promise.all(nodes.map(startWorker));
    user = await nodes[0].signUp();
    elsewhere = user.at(nodes[1].url);
    for (let seed = 0; seed < 24; seed++)
      subjectIds.push((await addInventedClient(seed % 2 ? user : elsewhere, seed)).subject.id);
  });

  afterAll(async () => {
    await Promise.all([...nodes.map((node) => node.stop()), ...workers.map((worker) => worker.signal('SIGKILL'))]);
    cluster.remove();
  });

  const start = async (riskSubjectId: string) =>
    succeeded(await user.post('/api/pipelines', { riskSubjectId, asOf: AS_OF }));
  const jobsTakenBy = (process: { logs(): string }) =>
    process
      .logs()
      .split('\n')
      .filter((line) => /"job":"[^"]*pipeline.*job started/.test(line)).length;
  const updatesOf = (socket, pipelineId: string) =>
    socket.events.map(({ payload }) => payload).filter((update) => update.pipelineId === pipelineId);

  test('share a batch, and sockets on both nodes get each run whole and in order', async () => {
    const sockets = [await user.socket(), await elsewhere.socket()];
    const batch = succeeded(await user.post('/api/pipelines/batch', {}));
    await eventually(
      async () => (await elsewhere.get(`/api/pipelines/batch/${batch.id}`)).body.finished === subjectIds.length,
    );
    for (const { _id } of (await user.get('/api/pipelines?limit=100&brief=true')).body.data)
      for (const socket of sockets) {
        const last = await eventually(() => updatesOf(socket, _id).find(({ status }) => status === 5));
        expect(last.riskAssessment.exposure.overall.determined.total).toBeGreaterThan(0);
        expect([...new Set(updatesOf(socket, _id).map(({ status }) => status))]).toEqual([1, 2, 3, 4, 5]);
      }
    for (const process of [...nodes, ...workers]) expect(jobsTakenBy(process)).toBeGreaterThan(0);
  });

  test('a logout on one node ends the socket on the other', async () => {
    const second = nodes[0].anonymous();
    await second.login(user.email);
    const socket = await second.at(nodes[1].url).socket();
    await second.post('/api/auth/logout');
    await eventually(() => socket.disconnected);
    expect((await elsewhere.get('/api/account')).status).toBe(200);
  });

  test('a restart of the database is survived, with the runs that it interrupted', async () => {
    const socket = await elsewhere.socket();
    const interrupted = await Promise.all(subjectIds.slice(0, 8).map(start));
    cluster.crash();
    expect(await user.get('/api/risk-subjects')).toMatchObject({ status: 503, body: { code: 'database-unavailable' } });
    expect((await elsewhere.get('/api/health')).status).toBe(503);
    cluster.start();
    await eventually(async () => (await user.get('/api/health')).status === 200);
    for (const { _id } of interrupted) expect((await user.ended(_id)).status).toBe(5);
    await eventually(async () => {
      const run = await user.evaluate(subjectIds[0]);
      return [1, 5].every((status) => updatesOf(socket, run._id).some((update) => update.status === status));
    });
    expect(workers.map(({ child }) => child.exitCode)).toEqual([null, null]);
  });

  test("a killed worker's run is taken over, and ends once", async () => {
    // Holding this table stops every run just before it stores its result.
    const hold = nodes[0].sql('begin; lock table assessments; select pg_sleep(170); commit').catch(() => {});
    await eventually(
      async () => (await nodes[0].sql(`select 1 from pg_stat_activity where wait_event = 'PgSleep'`)).length > 0,
    );
    const before = jobsTakenBy(workers[0]);
    const runs = await Promise.all(subjectIds.map(start));
    await eventually(() => jobsTakenBy(workers[0]) > before);
    await workers[0].signal('SIGKILL');
    await nodes[0].sql(`select pg_terminate_backend(pid) from pg_stat_activity where wait_event = 'PgSleep'`);
    await hold;
    for (const { _id } of runs) {
      expect((await user.ended(_id)).status).toBe(5);
      expect(await nodes[0].sql('select 1 from notifications where pipeline_id = $1', [_id])).toHaveLength(1);
    }
    expect(await workers[1].signal('SIGTERM')).toMatchObject({ status: 0 });
  });
});
