/** @module-tag slow */
import { afterAll, beforeAll, expect, test } from 'vitest';
import { simulatorForTests } from '../sii-simulator/for-tests.ts';
import { monthsAgo } from '../sii-simulator/index.ts';
import { succeeded } from '../support/client.ts';
import { eventually } from '../support/eventually.ts';
import { evaluateAll, fetched, startRun, takeNotifications } from '../support/runs.ts';
import { CAN_SIGNAL } from '../support/sereno-process.ts';
import { startServer, type TestServer } from '../support/server.ts';
import { dumpDatabase, sourceOf } from '../support/simulated-sii.ts';

const { simulator } = simulatorForTests();
let server: TestServer;
beforeAll(async () => {
  server = await startServer({ env: { SERENO_SOURCES: simulator.origin, SERENO_LOG_LEVEL: 'debug' } });
});
afterAll(() => server.stop());

const logins = () => simulator.calls('CAutInicio.cgi').length;

async function start(seed: number, { clave = undefined, months = 3 } = {}) {
  const taxpayer = simulator.add({ seed, months });
  const user = await server.signUp();
  const { id } = await user.addSubject(taxpayer.rut, { siiPassword: clave ?? taxpayer.clave });
  return {
    taxpayer,
    user,
    id,
    credentials: async () => (await fetched(user, `/api/risk-subjects/${id}`)).credentials,
    replaceClave: async () =>
      succeeded(await user.patch(`/api/risk-subjects/${id}/update-credentials`, { siiPassword: taxpayer.clave })),
  };
}

/** Holds the first matching request unanswered, and resolves when it arrives. */
function holdAt(fault: { call: string; period?: string }) {
  const held = { ...fault, kind: 'hang' as const, times: 1 };
  simulator.switches.faults = [held];
  return eventually(() => held.times === 0);
}

test('a rejected clave is sent once, across runs and a restart, until a person replaces it', async () => {
  const { user, id, credentials, replaceClave } = await start(30, { clave: 'equivocada' });
  expect(await user.evaluate(id)).toMatchObject({ status: 6, errorDetails: expect.stringContaining('no es correcta') });
  expect((await credentials()).state).toBe('rejected');
  await user.evaluate(id);
  await server.restart();
  expect((await user.evaluate(id)).errorDetails).toContain('no es correcta');
  expect(logins()).toBe(1);

  await replaceClave();
  expect(sourceOf(await user.evaluate(id), 'sii-rcv').outcome).toBe('ok');
  const audited = (await fetched(user, '/api/audit')).data.filter(({ action }) => action === 'sii-login');
  expect(audited.map(({ detail }) => detail.split(': ').at(-1))).toEqual(['aceptado', 'clave rechazada']);
});

test.each([27, 3, 30])('login code %i does not blame the clave', async (loginCode) => {
  const { user, id, credentials } = await start(31);
  simulator.switches.loginCode = loginCode;
  expect((await user.evaluate(id)).status).toBe(6);
  expect([logins(), (await credentials()).state]).toEqual([1, 'stored']);
  simulator.switches.loginCode = null;
  expect((await user.evaluate(id)).status).toBe(5);
});

test('after an answer that cannot be read, only a person tries again', async () => {
  const { user, id } = await start(32);
  simulator.switches.faults = [{ call: 'CAutInicio.cgi', kind: 'html', times: 1 }];
  expect((await user.evaluate(id)).errorDetails).toContain('No quedó claro');

  succeeded(await user.patch('/api/settings', { monitoring: 'daily' }));
  await server.sql(
    `update workspaces set last_monitored_at = $1::timestamptz - interval '2 days' where monitoring = 'daily'`,
    [server.now().toISOString()],
  );
  await server.sql(`insert into pgboss.job (name, data) values ('monitoring', '{}')`);
  await eventually(async () =>
    (await fetched(user, '/api/pipelines')).data.some(({ trigger, status }) => trigger === 'schedule' && status === 6),
  );
  expect(logins()).toBe(1);
  expect((await user.evaluate(id)).status).toBe(5);
});

test('a clave replaced during the attempt is not blamed for the old one', async () => {
  const { user, id, credentials, replaceClave } = await start(33, { clave: 'equivocada' });
  simulator.switches.beforeAnswer = ({ call }) => call === 'CAutInicio.cgi' && replaceClave();
  await user.evaluate(id);
  expect((await credentials()).state).toBe('stored');
});

test('a crash with the clave in flight never sends it again', async () => {
  const { user, id, credentials } = await start(34, { clave: 'equivocada' });
  const reached = holdAt({ call: 'CAutInicio.cgi' });
  const run = await startRun(user, id);
  await reached;
  await server.kill();
  await server.restart();
  expect((await user.ended(run._id)).errorDetails).toContain('guárdala de nuevo');
  expect([logins(), (await credentials()).state]).toEqual([1, 'rejected']);
});

test.each(CAN_SIGNAL ? ['SIGKILL', 'SIGTERM', 'SIGHUP'] : ['SIGKILL'])(
  'after a %s the session is closed, and the sync resumes',
  async (signal) => {
    const { taxpayer, user, id } = await start(35, { months: 8 });
    const reached = holdAt({ call: 'getResumen', period: monthsAgo(6) });
    const run = await startRun(user, id);
    await reached;
    const whileOpen = await dumpDatabase(server);
    await server.kill(signal);
    expect(simulator.sessions.size).toBe(signal === 'SIGKILL' ? 1 : 0);
    simulator.reset();
    await server.restart();

    const ended = await user.ended(run._id);
    expect(ended.riskAssessment.coverage.filter(({ sales, purchases }) => sales && purchases)).toHaveLength(8);
    expect([...new Set(simulator.calls('getDetalleVentaExport').map(({ period }) => period))]).toEqual(
      [6, 7, 8].map(monthsAgo),
    );
    expect([simulator.peakSessions, simulator.sessions.size]).toEqual([1, 0]);

    const paths = ['/api/risk-subjects', `/api/pipelines/${run._id}`, '/api/audit', '/api/query/list?size=100'];
    const replies = JSON.stringify(await Promise.all(paths.map((path) => fetched(user, path))));
    const everything = [whileOpen, await dumpDatabase(server), server.logs(), replies].join('\n');
    expect(whileOpen).toContain(taxpayer.rut);
    for (const secret of [taxpayer.clave, encodeURIComponent(taxpayer.clave), ...simulator.tokens])
      expect(everything.includes(secret), secret).toBe(false);
  },
);

test('deleting a taxpayer in the middle of its sync logs out, and leaves nothing of it', async () => {
  const { taxpayer, user, id } = await start(36, { months: 6 });
  simulator.switches.beforeAnswer = ({ call, period }) =>
    call === 'getDeclaracionConEstados' && period === monthsAgo(3) && user.delete(`/api/risk-subjects/${id}`);
  await startRun(user, id);
  await eventually(() => simulator.calls('autCierre.cgi').length > 0);
  await eventually(async () => !(await dumpDatabase(server)).includes(taxpayer.rut));
  expect([simulator.sessions.size, simulator.log.some(({ period }) => period === monthsAgo(5))]).toEqual([0, false]);
});

test('removing the clave in the middle of a sync stops it, and logs out', async () => {
  const { user, id } = await start(37, { months: 6 });
  simulator.switches.beforeAnswer = ({ call, period }) =>
    call === 'getDeclaracionConEstados' &&
    period === monthsAgo(3) &&
    user.patch(`/api/risk-subjects/${id}/update-credentials`, { siiPassword: null });
  expect(sourceOf(await user.evaluate(id), 'sii-rcv').message).toContain('se quitó la clave');
  expect([simulator.sessions.size, simulator.log.some(({ period }) => period === monthsAgo(4))]).toEqual([0, false]);
});

test('a source that stopped answering, or a rejected clave, is named until a run gets through', async () => {
  const { user, id, replaceClave } = await start(39);
  const reasons = async () =>
    (await fetched(user, '/api/dashboard/portfolio')).items.flatMap((item) => item.reasons.map(({ kind }) => kind));
  const told = async () => (await takeNotifications(user)).at(-1).message;
  await user.evaluate(id);
  simulator.switches.faults = [{ call: 'getResumen', kind: 'html' }];
  expect((await user.evaluate(id)).status).toBe(5);
  expect(await told()).toContain('una fuente dejó de responder');
  // Evaluating what is stored asks nothing, and so mends nothing.
  const asked = simulator.log.length;
  await user.patch('/api/risk-subjects/update', { id, paysNoPpm: true });
  await eventually(async () => (await fetched(user, `/api/risk-subjects/${id}`)).assessment.outdated.length === 0);
  expect([simulator.log.length, await reasons()]).toEqual([asked, expect.arrayContaining(['source-failed'])]);

  simulator.switches.faults = [];
  succeeded(await user.patch(`/api/risk-subjects/${id}/update-credentials`, { siiPassword: 'equivocada' }));
  await user.evaluate(id);
  expect(await told()).toContain('el SII rechazó su clave tributaria');
  const other = await user.addSubject('76900101-8');
  await evaluateAll(user, [id, other.id]);
  expect(await told()).toContain('1 con la clave rechazada');

  await replaceClave();
  await user.evaluate(id);
  expect((await fetched(user, `/api/risk-subjects/${id}`)).sourceFailure).toBeNull();
});

test('a run with no data, whose registers and returns could not be read, ends in an error that says what to do', async () => {
  const { user, id } = await start(38);
  simulator.switches.faults = ['getResumen', 'getDeclaracionConEstados'].map((call) => ({ call, kind: 'html' }));
  expect(await user.evaluate(id)).toMatchObject({ status: 6, errorDetails: expect.stringContaining('súbelos') });
});
