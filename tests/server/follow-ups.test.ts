import { afterAll, beforeAll, expect, test } from 'vitest';
import { type Client, succeeded } from '../support/client.ts';
import { addInventedClient, inventedClient, uploadAll } from '../support/invented-client.ts';
import { addColleague, fetched } from '../support/runs.ts';
import { startServer, type TestServer } from '../support/server.ts';

let server: TestServer;
let ana: Client;
let bruno: Client;

beforeAll(async () => {
  server = await startServer();
  ana = await server.signUp();
  bruno = await addColleague(server, ana);
});
afterAll(() => server.stop());

async function clientWithFinding(seed: number) {
  const { subject, uploads } = await addInventedClient(ana, seed);
  const evaluate = async () => (await ana.evaluate(subject.id)).riskAssessment;
  const assessment = await evaluate();
  const [finding] = assessment.findings;
  const path = `/api/risk-subjects/${subject.id}/follow-ups`;
  return {
    ...{ subject, uploads, assessment, finding, path, evaluate },
    change: (user: Client, change: object) => user.patch(path, { key: finding.key, ...change }),
    followUp: async () => (await fetched(ana, path)).followUps[0],
    overdue: async () =>
      (await fetched(ana, '/api/dashboard/portfolio')).items
        .find(({ riskSubjectId }) => riskSubjectId === subject.id)
        ?.reasons.find(({ kind }) => kind === 'follow-up-overdue')?.text,
  };
}

test('it survives a change of amount, changes no figure, and closes when a real run resolves its finding', async () => {
  const { subject, assessment, finding, evaluate, change, followUp, overdue } = await clientWithFinding(1);
  expect(await overdue()).toBeUndefined();
  await Promise.all([
    change(ana, { set: { state: 'being-corrected' }, note: 'Hablé con el cliente.' }),
    change(bruno, { set: { ownerId: bruno.userId, dueOn: '2026-12-14' }, note: '<b>Pedí</b> las facturas.' }),
  ]);
  const followed = await followUp();
  expect(followed).toMatchObject({ state: 'being-corrected', ownerId: bruno.userId, dueOn: '2026-12-14' });
  expect(
    followed.entries
      .filter(({ isNote }) => isNote)
      .map(({ by }) => by)
      .sort(),
  ).toEqual(['Ana Lista', 'Bruno Colega']);
  expect(await overdue()).toBe(`Seguimiento vencido el 14-12-2026: ${finding.title}`);
  expect((await evaluate()).exposure).toEqual(assessment.exposure);

  await uploadAll(ana, inventedClient(1, { faultShare: 0.6 }).files);
  const changed = (await evaluate()).findings.find(({ key }) => key === finding.key);
  expect(changed.amount).not.toBe(finding.amount);
  const whatIf = succeeded(
    await ana.post('/api/pipelines', { riskSubjectId: subject.id, asOf: '2035-01-01', whatIf: true }),
  );
  await ana.ended(whatIf._id);
  expect(await followUp()).toEqual(followed);

  await uploadAll(ana, inventedClient(1, { faults: {} }).files);
  await evaluate();
  const closed = await followUp();
  expect(closed.closedAt).not.toBeNull();
  expect(closed.entries.at(-1)).toMatchObject({ by: 'Sereno', text: 'Cerrado: el hallazgo se resolvió.' });
  expect(await overdue()).toBeUndefined();
});

test('it stays open when its data is deleted, and reopens when an explanation is withdrawn', async () => {
  const { subject, uploads, finding, evaluate, change, followUp } = await clientWithFinding(2);
  succeeded(await change(ana, { set: { state: 'under-review' } }));
  const explanation = `/api/risk-subjects/${subject.id}/explanations/${finding.id}`;
  succeeded(await ana.put(explanation, { note: 'Ventas anuladas.' }));
  await evaluate();
  expect((await followUp()).closedAt).not.toBeNull();
  succeeded(await ana.delete(explanation));
  await evaluate();
  expect(await followUp()).toMatchObject({ state: 'under-review', closedAt: null });

  for (const { queryId } of uploads.filter(({ kind }) => kind === 'f29'))
    succeeded(await ana.delete(`/api/query/${queryId}`));
  expect((await evaluate()).findings.map(({ key }) => key)).not.toContain(finding.key);
  expect((await followUp()).closedAt).toBeNull();
});

test('its message names the cost and the date, and bad changes are refused', async () => {
  const { subject, assessment, finding, path, change } = await clientWithFinding(3);
  succeeded(await change(ana, { set: { dueOn: '2026-12-22' } }));
  const { text } = await fetched(bruno, `${path}/message?key=${finding.key}`);
  const { total } = assessment.exposure.overall.determined;
  for (const part of [subject.name, `$${total.toLocaleString('de')}`, '22 de diciembre de 2026', 'Bruno Colega'])
    expect(text).toContain(part);

  expect((await change(ana, { key: 'no-existe', note: 'x' })).status).toBe(404);
  expect((await change(ana, { set: { ownerId: (await server.signUp()).userId } })).status).toBe(404);
  for (const set of [{ state: 'closed' }, { dueOn: '2026-02-30' }])
    expect((await change(ana, { set })).status).toBe(400);
});
