import { afterAll, beforeAll, expect, test } from 'vitest';
import { rutFromBody } from '../../lib/domain/rut.ts';
import { type Client, succeeded } from '../support/client.ts';
import { addInventedClient } from '../support/invented-client.ts';
import { monitoringTick } from '../support/monitoring.ts';
import { addColleague, fetched, takeNotifications } from '../support/runs.ts';
import { startServer, type TestServer } from '../support/server.ts';

let server: TestServer;

beforeAll(async () => {
  server = await startServer();
});
afterAll(() => server.stop());

async function firm() {
  const ana = await server.signUp();
  return { ana, bruno: await addColleague(server, ana) };
}

const assign = (user: Client, riskSubjectIds: string[], set: object, seen?: object) =>
  user.patch('/api/risk-subjects/assign', { riskSubjectIds, set, seen });

test('the list and Resumen can be limited to an owner, and a removed member leaves their clients with none', async () => {
  const { ana, bruno } = await firm();
  const ids = [];
  for (const body of [76_000_001, 76_000_002, 76_000_003]) ids.push((await ana.addSubject(rutFromBody(body))).id);
  const counts = async (user: Client, owner: string) => [
    (await fetched(user, `/api/risk-subjects?owner=${owner}`)).totalRiskSubjects,
    (await fetched(user, `/api/dashboard/statistics/portfolio?owner=${owner}`)).subjects.count,
    (await fetched(user, `/api/dashboard/portfolio?owner=${owner}`)).total,
  ];
  expect(await counts(bruno, 'me')).toEqual([0, 0, 0]);
  succeeded(await assign(ana, ids.slice(1), { ownerId: bruno.userId }));
  expect([await counts(bruno, 'me'), await counts(ana, 'me'), await counts(ana, 'none')]).toEqual([
    [2, 2, 2],
    [0, 0, 0],
    [1, 1, 1],
  ]);

  expect((await assign(ana, ids, { ownerId: (await server.signUp()).userId })).status).toBe(404);
  succeeded(await ana.delete(`/api/members/${bruno.userId}`));
  expect(await counts(ana, 'none')).toEqual([3, 3, 3]);
});

test('two people who change one client at once lose nothing, and a bad contact is refused with its cause', async () => {
  const { ana, bruno } = await firm();
  const { id } = await ana.addSubject('76900101-8');
  const replies = await Promise.all([
    assign(ana, [id], { contactEmail: ' rosa@empresa.example ' }, { contactEmail: null }),
    assign(bruno, [id], { contactPhone: '9 1234 5678' }, { contactPhone: null }),
  ]);
  expect(replies.map(({ status }) => status)).toEqual([200, 200]);
  expect(await assign(bruno, [id], { contactEmail: 'otra@empresa.example' }, { contactEmail: null })).toMatchObject({
    status: 409,
    body: { message: expect.stringContaining('«rosa@empresa.example»') },
  });
  expect((await assign(ana, [id], { contactEmail: 'a@b.cl?bcc=c@d.cl' })).body.message).toMatch(
    /^El correo no es válido/,
  );
  expect((await assign(ana, [id], { contactPhone: '12345' })).body.message).toMatch(/^El teléfono no es válido/);
  expect(await fetched(ana, `/api/risk-subjects/${id}`)).toMatchObject({
    contactEmail: 'rosa@empresa.example',
    contactPhone: '+56912345678',
  });
});

test("a list's columns set owners and contacts, of clients old and new, and say what they could not take", async () => {
  const { ana, bruno } = await firm();
  const old = await ana.addSubject('76900101-8');
  succeeded(await assign(ana, [old.id], { contactName: 'Rosa' }));
  const text = [
    'RUT\tNombre contacto\tRazón social\tResponsable\tE-mail\tTeléfono',
    '76.900.101-8\t\tUno SpA\tbruno\tuno@empresa.example\t912345678',
    `${rutFromBody(76_000_002)}\tIván\tDos SpA\tCarla\tsin correo\t`,
  ].join('\n');
  const { ruts } = succeeded(await ana.post('/api/risk-subjects/read-list', { text }));
  const { results } = succeeded(await ana.post('/api/risk-subjects/batch', { subjects: ruts }));
  expect(results.map(({ warnings }) => warnings)).toEqual([
    undefined,
    [expect.stringContaining('«Carla» no es parte del equipo'), expect.stringContaining('El correo no es válido')],
  ]);
  expect((await fetched(ana, '/api/risk-subjects')).riskSubjects).toMatchObject([
    { name: 'Dos SpA', ownerId: null, contactName: 'Iván', contactEmail: null },
    { name: 'Uno SpA', ownerId: bruno.userId, contactName: 'Rosa', contactPhone: '+56912345678' },
  ]);
});

test("monitoring can be limited to one's own clients", async () => {
  const { ana, bruno } = await firm();
  const { subject } = await addInventedClient(ana, 1);
  await addInventedClient(ana, 2);
  succeeded(await assign(ana, [subject.id], { ownerId: bruno.userId }));
  succeeded(await bruno.patch('/api/account', { monitorsOwnOnly: true }));
  succeeded(await ana.patch('/api/settings', { monitoring: 'daily' }));
  await monitoringTick(server);
  expect((await takeNotifications(ana)).map(({ title }) => title)).toEqual(['Monitoreo: cambios en 2 contribuyentes']);
  expect((await takeNotifications(bruno)).map(({ title }) => title)).toEqual([subject.name]);
});
