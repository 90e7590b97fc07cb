import { afterAll, beforeAll, expect, test } from 'vitest';
import { AREAS } from '../../lib/domain/finding-labels.ts';
import { filesOf } from '../../server/tax/invented/index.ts';
import { succeeded } from '../support/client.ts';
import { eventually } from '../support/eventually.ts';
import { addInvented, invented, monthsAgo, owing, riddled, uploadInvented } from '../support/invented-subjects.ts';
import { addColleague, fetched, updatesOf } from '../support/runs.ts';
import { startServer, type TestServer } from '../support/server.ts';

let server: TestServer;
beforeAll(async () => {
  server = await startServer();
});
afterAll(() => server.stop());

const gapOf = (run, period: string) =>
  run.riskAssessment.findings.find((finding) => finding.rule === 'debit-underdeclared' && finding.period === period);

test('an explained finding leaves later runs until its facts change, and earlier runs alone', async () => {
  const client = await server.signUp();
  const recipe = owing(1, { faults: { 'sales-left-out': [monthsAgo(3)] } });
  const subject = await addInvented(client, recipe);
  const first = await client.evaluate(subject.id);
  const path = `/api/risk-subjects/${subject.id}/explanations/${gapOf(first, monthsAgo(3)).id}`;
  const explanation = { note: 'Rectificado en papel.', by: 'Ana Lista' };

  expect((await client.put(path, { note: '  ' })).status).toBe(400);
  expect((await client.put(path, { note: explanation.note })).body).toMatchObject({ explanations: [explanation] });
  const explained = await client.evaluate(subject.id);
  expect(gapOf(explained, monthsAgo(3)).explained).toMatchObject(explanation);
  expect(explained.result.exposure).toBe(0);
  expect(explained.riskAssessment.unreviewed.exposure.overall.determined.total).toBe(first.result.exposure);
  expect((await fetched(client, `/api/risk-subjects/${subject.id}`)).assessment.findingCount).toBe(0);
  expect(await fetched(client, `/api/pipelines/${first._id}`)).toEqual(first);

  expect((await client.delete(path)).body).toEqual({ explanations: [] });
  expect((await client.evaluate(subject.id)).result.exposure).toBe(first.result.exposure);

  succeeded(await client.put(path, { note: explanation.note }));
  await uploadInvented(client, { ...recipe, faultShare: 0.5 });
  const changed = gapOf(await client.evaluate(subject.id), monthsAgo(3));
  expect(changed.explained).toBeNull();
  expect(await fetched(client, `/api/risk-subjects/${subject.id}/explanations`)).toMatchObject({
    explanations: [{ ...explanation, findingKey: changed.key }],
  });
});

test("only a finding of that taxpayer's own assessments can be explained", async () => {
  const client = await server.signUp();
  const [subject, other] = [await addInvented(client, owing(2)), await addInvented(client, owing(3))];
  const { id } = gapOf(await client.evaluate(subject.id), monthsAgo(3));
  await client.evaluate(other.id);
  const explain = (who, subjectId) => who.put(`/api/risk-subjects/${subjectId}/explanations/${id}`, { note: 'Nota' });
  expect((await explain(client, other.id)).status).toBe(404);
  expect((await explain(await server.signUp(), subject.id)).status).toBe(404);
});

test("a file's details are the rules over its own periods, even once it is replaced", async () => {
  const client = await server.signUp();
  const recipe = owing(4, { faults: { 'sales-left-out': [monthsAgo(3)] } });
  const subject = await addInvented(client, recipe);
  const gap = gapOf(await client.evaluate(subject.id), monthsAgo(3));
  const { queries } = await fetched(client, `/api/query/risk-subject?id=${subject.id}`);
  const salesOf = (period) => queries.find(({ kind, periods }) => kind === 'sales' && periods[0] === period);
  const areasOf = async ({ queryId }) =>
    (await fetched(client, `/api/query/details?queryId=${queryId}`)).expositionAreas;

  const flagged = await areasOf(salesOf(monthsAgo(3)));
  expect(flagged.map(({ area }) => area)).toEqual(AREAS);
  expect(flagged[0]).toMatchObject({ outcome: 'flagged', amount: gap.amount, findings: [{ id: gap.id }] });
  expect((await areasOf(salesOf(monthsAgo(5))))[0]).toMatchObject({ outcome: 'clear', amount: 0, findings: [] });

  const { fileName } = salesOf(monthsAgo(3));
  const newer = filesOf(invented({ ...recipe, documentsPerMonth: 40 })).find(({ name }) => name === fileName);
  succeeded(await client.upload(newer.name, newer.bytes));
  expect((await areasOf(salesOf(monthsAgo(3))))[0].amount).toBe(gap.amount);
  const stranger = await server.signUp();
  expect((await stranger.get(`/api/query/details?queryId=${queries[0].queryId}`)).status).toBe(404);
});

test('the catalogue describes every rule that a run checks', async () => {
  const client = await server.signUp();
  const { riskAssessment } = await client.evaluate((await addInvented(client, { seed: 5 })).id);
  const { risks, rulesVersion } = await fetched(client, '/api/query/risks');
  expect(rulesVersion).toBe(riskAssessment.rulesVersion);
  expect(risks.map(({ id }) => id).sort()).toEqual(riskAssessment.checks.map(({ rule }) => rule).sort());
});

test("an admin's value mends a table that ran out, in that workspace alone", async () => {
  const admin = await server.signUp();
  const subject = await addInvented(admin, owing(6));
  const interestOf = async (client) =>
    (await fetched(client, '/api/parameters')).tables.find(({ table }) => table === 'interest');
  const { nextKey } = await interestOf(admin);
  const lacking = async () =>
    (await admin.evaluate(subject.id, `${nextKey}-15`)).riskAssessment.exposure.provisionalTables;
  const value = { table: 'interest', key: nextKey, value: 7.5, source: 'Tabla del SII' };
  expect(await lacking()).toContain('interest');

  expect((await (await addColleague(server, admin)).post('/api/parameters', value)).status).toBe(403);
  for (const wrong of [{ key: '2040-03' }, { value: 750 }, { source: '' }])
    expect((await admin.post('/api/parameters', { ...value, ...wrong })).status).toBe(400);
  succeeded(await admin.post('/api/parameters', { ...value, value: 7, replace: true }));
  succeeded(await admin.post('/api/parameters', { ...value, replace: true }));
  const { added, lastValue } = await interestOf(admin);
  expect([added, lastValue]).toMatchObject([[{ ...value, by: 'Ana Lista' }], 7.5]);
  expect(await lacking()).not.toContain('interest');

  const stranger = await server.signUp();
  expect((await interestOf(stranger)).added).toEqual([]);
  expect((await stranger.delete(`/api/parameters/${added[0].id}`)).status).toBe(404);
  succeeded(await admin.delete(`/api/parameters/${added[0].id}`));
  expect(await lacking()).toContain('interest');
  const { data } = await fetched(admin, '/api/audit');
  expect(data.filter(({ action }) => action === 'parameter-changed')).toHaveLength(3);
});

test('a large run goes whole by default, and abridged and in pages to whoever asks', async () => {
  const client = await server.signUp();
  const sockets = [await client.socket(), await client.socket({ query: { abridged: true } })];
  const { _id, riskAssessment: whole } = await client.evaluate((await addInvented(client, riddled(9))).id);
  const path = `/api/pipelines/${_id}`;
  const { riskAssessment: abridged } = await fetched(client, `${path}?abridged=true`);
  expect(JSON.stringify(abridged).length).toBeLessThan(JSON.stringify(whole).length * 0.75);
  const heard = (socket) => eventually(() => updatesOf(socket, _id).at(-1)?.riskAssessment);
  expect(await Promise.all(sockets.map(heard))).toEqual([whole, abridged]);

  const ofArea = whole.findings.filter(({ area }) => area === 'credito-fiscal');
  expect(await fetched(client, `${path}/findings?area=credito-fiscal&page=2`)).toEqual({
    data: ofArea.slice(20, 40),
    total: ofArea.length,
  });
  const [one, other] = ofArea.slice(-2);
  const { data } = succeeded(await client.post(`${path}/findings`, { idsOrKeys: [one.id, other.key, 'otro'] }));
  expect(data.map(({ id }) => id)).toEqual([one.id, other.id]);
});
