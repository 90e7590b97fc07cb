import { afterAll, beforeAll, expect, test } from 'vitest';
import { type Client, succeeded } from '../support/client.ts';
import { addInventedClient } from '../support/invented-client.ts';
import { addColleague, fetched } from '../support/runs.ts';
import { startServer, type TestServer } from '../support/server.ts';

let server: TestServer;
let ana: Client;
let bruno: Client;
let id: string;
let finding: { id: string; key: string };

beforeAll(async () => {
  server = await startServer();
  ana = await server.signUp();
  bruno = await addColleague(server, ana);
  id = (await addInventedClient(ana, 1)).subject.id;
  [finding] = (await ana.evaluate(id)).riskAssessment.findings;
});
afterAll(() => server.stop());

const CHANGED = { status: 409, body: { code: 'changed-meanwhile' } };

test('a follow-up takes a note once, is not overwritten unseen, and is listed for its owner', async () => {
  const path = `/api/risk-subjects/${id}/follow-ups`;
  const change = (user: Client, body: object) => user.patch(path, { key: finding.key, ...body });
  succeeded(await ana.patch('/api/risk-subjects/assign', { riskSubjectIds: [id], set: { ownerId: ana.userId } }));
  await Promise.all([ana, ana, bruno].map((user) => change(user, { note: 'Pedí las facturas.' })));
  expect((await fetched(ana, path)).followUps[0].entries).toHaveLength(2);

  const seen = { ownerId: null, dueOn: null };
  succeeded(await change(bruno, { set: { ownerId: bruno.userId }, seen }));
  expect(await change(ana, { set: { ownerId: ana.userId }, seen })).toMatchObject(CHANGED);
  succeeded(await change(ana, { set: { dueOn: '2027-01-05' }, seen }));
  expect((await fetched(bruno, '/api/follow-ups')).followUps).toMatchObject([
    { riskSubjectId: id, key: finding.key, dueOn: '2027-01-05' },
  ]);
  expect((await fetched(ana, '/api/follow-ups')).followUps).toEqual([]);
});

test("a colleague's explanation is replaced or withdrawn only by someone who has seen it", async () => {
  const path = `/api/risk-subjects/${id}/explanations/${finding.id}`;
  const [first] = succeeded(await ana.put(path, { note: 'Se anuló.', seen: { note: null } })).explanations;
  for (const seen of [undefined, { note: null }])
    expect(await bruno.put(path, { note: 'Se rectificó.', seen })).toMatchObject({
      status: 409,
      body: { message: expect.stringContaining('Ana Lista acaba de explicar este hallazgo: «Se anuló.»') },
    });
  expect(succeeded(await bruno.put(path, { note: 'Se anuló.' })).explanations).toEqual([first]);
  const [second] = succeeded(
    await bruno.put(path, { note: 'Se rectificó.', seen: { note: 'Se anuló.' } }),
  ).explanations;
  expect(await ana.delete(`${path}?seenAt=${first.at}`)).toMatchObject(CHANGED);
  expect(succeeded(await ana.delete(`${path}?seenAt=${second.at}`)).explanations).toEqual([]);
});

test('a profile field is not overwritten unseen', async () => {
  const edit = (user: Client, fields: object) =>
    user.patch('/api/risk-subjects/update', { id, ...fields, seen: { primaryOffice: null, day20: null } });
  succeeded(await edit(ana, { primaryOffice: 'Talca' }));
  expect(await edit(bruno, { primaryOffice: 'Curicó' })).toMatchObject(CHANGED);
  expect(succeeded(await edit(bruno, { day20: false }))).toMatchObject({ primaryOffice: 'Talca', day20: false });
});

test('a citación is recorded once, and not overwritten unseen', async () => {
  const path = `/api/risk-subjects/${id}/notices`;
  const citation = { kind: 'citacion', date: '2026-12-01', title: 'N° 12' };
  await Promise.all([ana, ana, bruno].map(async (user) => succeeded(await user.post(path, citation))));
  const { notices } = await fetched(ana, path);
  expect(notices).toHaveLength(1);
  const extend = (user: Client, dueOn: string) =>
    user.patch(`${path}/${notices[0].id}`, { dueOn, seen: { dueOn: null } });
  succeeded(await extend(ana, '2027-02-01'));
  expect(await extend(bruno, '2027-01-20')).toMatchObject(CHANGED);
  expect(succeeded(await ana.post(path, { ...citation, title: 'N° 13' })).notices).toHaveLength(2);
});
