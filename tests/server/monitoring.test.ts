import { afterAll, beforeAll, expect, test } from 'vitest';
import { addDays } from '../../lib/domain/calendar-date.ts';
import { isDue } from '../../server/features/accounts/workspaces/workspace-settings.ts';
import { succeeded } from '../support/client.ts';
import { eventually } from '../support/eventually.ts';
import { addInvented, monthsAgo, owing, TODAY, uploadInvented } from '../support/invented-subjects.ts';
import { monitoringTick, sleepThrough } from '../support/monitoring.ts';
import { addColleague, fetched, takeNotifications } from '../support/runs.ts';
import { startServer, type TestServer } from '../support/server.ts';

let server: TestServer;
beforeAll(async () => {
  server = await startServer({ env: { SERENO_MAX_RUNS_PER_MONTH: '9' } });
});
afterAll(() => server.stop());

const scheduledRuns = async (client) =>
  (await fetched(client, '/api/pipelines?limit=50&brief=true')).data.filter(({ trigger }) => trigger === 'schedule');

test.each([
  ['off', null, '2026-12-22T12:00-03:00', false],
  ['daily', null, '2026-12-22T12:00-03:00', true],
  ['daily', '2026-12-22T06:00-03:00', '2026-12-23T05:59-03:00', false],
  ['daily', '2026-12-22T15:00-03:00', '2026-12-23T06:00-03:00', true],
  ['daily', '2026-09-05T06:00-04:00', '2026-09-06T06:00-03:00', true],
  ['daily', '2031-03-04T09:00-03:00', '2026-12-23T09:00-03:00', true],
  ['weekly', '2026-12-21T06:00-03:00', '2026-12-28T05:59-03:00', false],
  ['weekly', '2026-12-27T20:00-03:00', '2026-12-28T06:00-03:00', true],
  ['weekly', '2026-11-02T06:00-03:00', '2026-12-24T23:00-03:00', true],
] as const)('%s, last at %s, is due at %s: %s', (schedule, last, now, due) => {
  expect(isDue(schedule, last && new Date(last), new Date(now))).toBe(due);
});

test('it evaluates once a turn, and tells every member only of what changed', async () => {
  const admin = await server.signUp();
  const colleague = await addColleague(server, admin);
  const [steady, changing] = [await addInvented(admin, owing(1)), await addInvented(admin, { seed: 2 })];
  const earlier = await admin.evaluate(steady.id, addDays(TODAY, -20));
  await admin.evaluate(changing.id);
  await takeNotifications(admin);

  succeeded(await admin.patch('/api/settings', { monitoring: 'daily' }));
  await monitoringTick(server);
  const runs = await scheduledRuns(admin);
  expect(runs).toMatchObject([{ createdBy: 'Monitoreo' }, { createdBy: 'Monitoreo' }]);
  const grown = runs.find(({ riskSubjectId }) => riskSubjectId === steady.id);
  expect(grown.result.exposure).toBeGreaterThan(earlier.result.exposure);
  expect(await takeNotifications(admin)).toEqual([]);

  await uploadInvented(admin, { seed: 2, faults: { 'sales-left-out': [monthsAgo(3)] } });
  await sleepThrough(server, admin, 1);
  await monitoringTick(server);
  for (const member of [admin, colleague])
    expect(await takeNotifications(member)).toMatchObject([
      { title: changing.name, message: expect.stringMatching(/^Monitoreo: 1 hallazgo nuevo.*\$/) },
    ]);
  succeeded(await admin.patch('/api/settings', { monitoring: 'off' }));
});

test('turns missed while the server was down run as one when it starts', { tags: 'slow' }, async () => {
  const admin = await server.signUp();
  await addInvented(admin, owing(3));
  await addInvented(admin, owing(4));
  succeeded(await admin.patch('/api/settings', { monitoring: 'weekly' }));
  await monitoringTick(server);
  expect(await takeNotifications(admin)).toMatchObject([{ title: 'Monitoreo: cambios en 2 contribuyentes' }]);

  await sleepThrough(server, admin, 30);
  await server.restart();
  await eventually(async () => (await scheduledRuns(admin)).length > 2);
  await monitoringTick(server);
  expect(await scheduledRuns(admin)).toHaveLength(4);
  expect(await takeNotifications(admin)).toEqual([]);
});

test('a turn that the quota refuses is told to the admins, once', async () => {
  const admin = await server.signUp();
  const { id } = await admin.addSubject('76900101-8');
  for (let runs = 0; runs < 9; runs++) await admin.evaluate(id);
  await takeNotifications(admin);
  succeeded(await admin.patch('/api/settings', { monitoring: 'daily' }));
  await monitoringTick(server);
  expect(await scheduledRuns(admin)).toEqual([]);
  expect(await takeNotifications(admin)).toMatchObject([{ title: 'El monitoreo no se ejecutó' }]);
});
