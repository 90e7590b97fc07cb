import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { simulatorForTests } from '../sii-simulator/for-tests.ts';
import { eventually } from '../support/eventually.ts';
import { startRun } from '../support/runs.ts';
import { startServer, startWorker, type TestServer } from '../support/server.ts';
import { addWithClave, sourceOf } from '../support/simulated-sii.ts';
import { TEST_POSTGRES_URL } from '../support/storage.ts';

const PACE_MS = 25;
/** More than one process takes at once, so that both must fetch. */
const RUNS = 8;

describe.skipIf(!TEST_POSTGRES_URL)('two processes on PostgreSQL', () => {
  const { simulator } = simulatorForTests();
  let server: TestServer;
  let worker: Awaited<ReturnType<typeof startWorker>>;
  beforeAll(async () => {
    const env = { SERENO_SOURCES: simulator.origin, SERENO_SII_PACE_MS: String(PACE_MS), SERENO_LOG_LEVEL: 'debug' };
    server = await startServer({ database: 'postgres', env });
    worker = await startWorker(server);
  });
  afterAll(async () => {
    await worker.signal('SIGKILL');
    await server.stop();
  });

  test('share one pace, and one session for each RUT', async () => {
    const taxpayers = [40, 41].map((seed) => simulator.add({ seed, months: 1 }));
    simulator.switches.publicCaptcha = 'on';
    let release: () => void;
    const allStarted = new Promise<void>((resolve) => {
      release = resolve;
    });
    simulator.switches.beforeAnswer = ({ call }) => call === 'getResumen' && allStarted;
    const runs = [];
    for (let index = 0; index < RUNS; index++) {
      const user = await server.signUp();
      runs.push({ user, id: (await addWithClave(user, taxpayers[index % 2])).id });
    }
    for (const run of runs) run.pipeline = await startRun(run.user, run.id);
    await eventually(async () => (await server.sql('select 1 from pipelines where status = 3')).length === RUNS);
    release();

    for (const { user, pipeline } of runs)
      expect(sourceOf(await user.ended(pipeline._id), 'sii-rcv').outcome).toBe('ok');
    for (const logs of [server.logs(), worker.logs()]) expect(logs).toMatch(/"job":"[^"]*fetch.*job started/);
    expect([simulator.peakSessions, simulator.sessions.size]).toEqual([1, 0]);
    const times = simulator.log.filter(({ call }) => call !== 'indicator').map(({ at }) => at);
    expect(Math.min(...times.slice(1).map((at, index) => at - times[index]))).toBeGreaterThanOrEqual(PACE_MS);
  });
});
