import { afterAll, beforeAll, expect, test } from 'vitest';
import { formatPesos } from '../../lib/domain/pesos.ts';
import { LEVEL_LABELS } from '../../lib/domain/risk-level.ts';
import { succeeded } from '../support/client.ts';
import { eventually } from '../support/eventually.ts';
import { addInvented, owing } from '../support/invented-subjects.ts';
import { addColleague, evaluateAll, fetched, takeNotifications } from '../support/runs.ts';
import { startServer, type TestServer } from '../support/server.ts';

let server: TestServer;
beforeAll(async () => {
  server = await startServer();
});
afterAll(() => server.stop());

test('whoever started a run is told once, at once, with its name, level and pesos', async () => {
  const client = await server.signUp();
  const colleague = await addColleague(server, client);
  const subject = await addInvented(client, owing(1));
  const socket = await client.socket();
  const { result } = await client.evaluate(subject.id);
  await eventually(() => socket.events.some(({ name }) => name === 'notificationsPending'));

  const { notifications } = await fetched(client, '/api/notifications');
  expect(notifications).toMatchObject([{ title: subject.name, path: `/contribuyentes/quickview/${subject.id}` }]);
  expect(notifications[0].message).toContain(`Riesgo ${LEVEL_LABELS[result.level].toLowerCase()}`);
  expect(notifications[0].message).toContain(formatPesos(result.exposure));

  await colleague.post('/api/notifications/acknowledge', { ids: [notifications[0].id, 'until-999999'] });
  expect(await takeNotifications(colleague)).toEqual([]);
  expect(await takeNotifications(client)).toEqual(notifications);
  expect(await takeNotifications(client)).toEqual([]);
});

test('an unknown level is told with no amount', async () => {
  const client = await server.signUp();
  await client.evaluate((await client.addSubject('76900101-8')).id);
  expect(await takeNotifications(client)).toMatchObject([
    { title: '76.900.101-8', message: 'Nivel sin determinar: faltan datos para evaluar.' },
  ]);
});

test('the setting hides amounts, even of those already waiting, or turns them off', async () => {
  const client = await server.signUp();
  const subject = await addInvented(client, owing(2));
  const choose = async (notifications) => succeeded(await client.patch('/api/account', { notifications }));
  await client.evaluate(subject.id);
  await choose('no-amounts');
  const [{ message }] = await takeNotifications(client);
  expect(message).toMatch(/^Riesgo [^$]+$/);

  await choose('off');
  await client.evaluate(subject.id);
  await choose('full');
  expect(await takeNotifications(client)).toEqual([]);
});

test('a batch gives one summary, and a batch of one is told as its run', async () => {
  const client = await server.signUp();
  const subjects = [await addInvented(client, owing(3)), await addInvented(client, owing(4))];
  await client.addSubject('76900101-8');
  await evaluateAll(client);
  const { data } = await fetched(client, '/api/pipelines?brief=true');
  const exposure = data.reduce((sum, { result }) => sum + result.exposure, 0);

  const summaries = await takeNotifications(client);
  expect(summaries).toMatchObject([{ path: '/dashboard' }]);
  for (const words of ['3 contribuyentes evaluados', '1 sin datos suficientes', formatPesos(exposure)])
    expect(summaries[0].message).toContain(words);

  await evaluateAll(client, [subjects[0].id]);
  expect(await takeNotifications(client)).toMatchObject([{ title: subjects[0].name }]);
});

test('a pile of old ones arrives as one, and very old ones not at all', async () => {
  const client = await server.signUp();
  const { id } = await client.addSubject('76900101-8');
  const age = (interval: string) =>
    server.sql('update notifications set created_at = created_at - $1::interval where user_id = $2', [
      interval,
      client.userId,
    ]);
  await client.evaluate(id);
  await age('8 days');
  for (let runs = 0; runs < 4; runs++) await client.evaluate(id);
  await age('2 hours');
  await client.evaluate(id);
  expect(await takeNotifications(client)).toMatchObject([
    { message: expect.stringContaining('4 avisos'), path: '/historial' },
    { title: '76.900.101-8' },
  ]);
  expect(await takeNotifications(client)).toEqual([]);
});

test('deleting a taxpayer takes the notifications that name it', async () => {
  const client = await server.signUp();
  const { id } = await client.addSubject('76900101-8');
  await client.evaluate(id);
  succeeded(await client.delete(`/api/risk-subjects/${id}`));
  expect(await takeNotifications(client)).toEqual([]);
});

test('a waiting summary stops counting a taxpayer that is deleted, and goes with the last of them', async () => {
  const client = await server.signUp();
  const [first, second] = [await addInvented(client, owing(21)), await addInvented(client, owing(22))];
  await evaluateAll(client);
  const messages = async () =>
    (await fetched(client, '/api/notifications')).notifications.map(({ message }) => message);
  expect(await messages()).toEqual([expect.stringContaining('$')]);
  await client.delete(`/api/risk-subjects/${first.id}`);
  expect(await messages()).toEqual([expect.not.stringContaining('$')]);
  await client.delete(`/api/risk-subjects/${second.id}`);
  expect(await messages()).toEqual([]);
});
