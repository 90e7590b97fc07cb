import { afterAll, beforeAll, expect, test } from 'vitest';
import { simulatorForTests } from '../sii-simulator/for-tests.ts';
import { monthsAgo, TODAY } from '../sii-simulator/index.ts';
import { succeeded } from '../support/client.ts';
import { eventually } from '../support/eventually.ts';
import { batchEnded, fetched } from '../support/runs.ts';
import { startServer, type TestServer } from '../support/server.ts';
import { addWithClave, sourceOf } from '../support/simulated-sii.ts';

const { simulator } = simulatorForTests();
let server: TestServer;
beforeAll(async () => {
  server = await startServer({ env: { SERENO_SOURCES: simulator.origin } });
});
afterAll(() => server.stop());

const latestRun = async (user, id: string) => (await fetched(user, `/api/risk-subjects/${id}/pipelines`)).data[0];

test("last month's board is complete within a fifth of a firm's first sync", { tags: 'slow' }, async () => {
  const user = await server.signUp();
  const taxpayers = [1, 2, 3].map((seed) => simulator.add({ seed, months: 36, documentsPerMonth: 4 }));
  const ids = [];
  for (const taxpayer of taxpayers) ids.push((await addWithClave(user, taxpayer)).id);
  let readOlder: () => void;
  const release = new Promise((resume) => {
    readOlder = resume;
  });
  simulator.switches.beforeAnswer = ({ period }) => period < monthsAgo(2) && release;

  const { id } = succeeded(await user.post('/api/pipelines/batch', {}));
  const progress = () => fetched(user, `/api/pipelines/batch/${id}`);
  const board = async () => (await fetched(user, '/api/closing')).clients;
  await eventually(async () => (await progress()).latestOnly === 3);
  await eventually(async () =>
    (await board()).every(({ f29, stillToPay }) => f29 === 'filed' && Number.isInteger(stillToPay)),
  );
  const spent = simulator.log.length;
  expect(await progress()).toMatchObject({ finished: 0, finishesAt: expect.any(String) });
  for (const subjectId of ids)
    expect((await fetched(user, `/api/risk-subjects/${subjectId}`)).sourceFailure).toMatch(
      /34 meses de 36 \(diciembre de 2023 a septiembre de 2026\).*se retoma sola/,
    );

  readOlder();
  await batchEnded(user, id);
  expect(spent).toBeLessThan(simulator.log.length / 5);
  expect([simulator.peakSessions, simulator.sessions.size, simulator.calls('CAutInicio.cgi').length]).toEqual([
    1, 0, 6,
  ]);
  for (const subjectId of ids)
    expect(await latestRun(user, subjectId)).toMatchObject({ sourceFailure: null, result: { periodsReconciled: 36 } });
});

test('a refused login shows on its run, and does not outlive the clave', async () => {
  const user = await server.signUp();
  const taxpayer = simulator.add({ seed: 5, months: 1 });
  const { id } = await addWithClave(user, taxpayer);
  await user.evaluate(id);
  taxpayer.clave = 'otra';
  const refused = await user.evaluate(id);
  expect(refused).toMatchObject({ status: 5, sourceFailure: expect.stringContaining('rechazó la clave') });

  succeeded(await user.patch(`/api/risk-subjects/${id}/update-credentials`, { siiPassword: 'otra' }));
  await eventually(async () => (await latestRun(user, id))._id !== refused._id);
  const after = await user.ended((await latestRun(user, id))._id);
  expect(JSON.stringify([after, await fetched(user, `/api/risk-subjects/${id}`)])).not.toContain('rechazó');
});

test('a sync that an outage cut short is no all-clear, in its run or its batch, until it is whole', async () => {
  const user = await server.signUp();
  const { id } = await addWithClave(user, simulator.add({ seed: 6, months: 5, documentsPerMonth: 4 }));
  simulator.switches.faults = [3, 4, 5].map((ago) => ({
    call: 'getResumen',
    period: monthsAgo(ago),
    kind: 'unavailable',
  }));
  const batch = succeeded(await user.post('/api/pipelines/batch', {}));
  expect(await batchEnded(user, batch.id)).toMatchObject({ failed: 0, incomplete: 1 });
  const cut = await latestRun(user, id);
  expect(cut.result).toMatchObject({ level: 'unknown', exposure: null, periodsReconciled: 2 });
  expect(sourceOf(cut, 'sii-history').message).toMatch(/3 meses de 5 .*cuando vuelvas a evaluar/);
  simulator.switches.faults = [];
  expect((await user.evaluate(id)).result).toMatchObject({ level: 'low', exposure: 0, periodsReconciled: 5 });
});

test("a sync that the SII's limit cut short names its unread months, and resumes by itself", {
  tags: 'slow',
}, async () => {
  const user = await server.signUp();
  const { id } = await addWithClave(user, simulator.add({ seed: 4, months: 6 }));
  simulator.switches.faults = [{ call: 'getResumen', period: monthsAgo(4), kind: 'limit-429', times: 1 }];
  const cut = await user.evaluate(id);
  expect(cut.result).toMatchObject({ level: 'unknown', exposure: null, periodsReconciled: 3 });
  expect(cut.riskAssessment.obligations[0]).toMatchObject({ obligation: 'returns', state: 'not-checked' });
  expect(cut.sourceFailure).toContain('ventas de junio de 2026 a agosto de 2026');
  expect(sourceOf(cut, 'sii-history').message).toMatch(
    /3 meses de 6 \(junio de 2026 a agosto de 2026\).*se retoma sola desde el .*13:\d\d/,
  );
  await server.setClock(`${TODAY}T14:00-03:00`);
  // A start runs each scheduled job at once.
  await server.restart();
  await eventually(async () => (await latestRun(user, id)).result?.periodsReconciled === 6);
  expect((await latestRun(user, id)).sourceFailure).toBeNull();
});
