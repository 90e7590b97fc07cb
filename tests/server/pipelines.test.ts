import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { pipeline as pipelineSchema } from '../../lib/contracts/pipeline.ts';
import { eventually } from '../support/eventually.ts';
import { addInvented, monthsAgo, owing, TODAY, uploadInvented } from '../support/invented-subjects.ts';
import { evaluateAll, fetched, startRun, updatesOf } from '../support/runs.ts';
import { startServer, type TestServer } from '../support/server.ts';

let server: TestServer;
beforeAll(async () => {
  server = await startServer({ env: { SERENO_MAX_RUNS_PER_MONTH: '8' } });
});
afterAll(() => server.stop());

describe('a run', () => {
  test('reports statuses 1 to 5 in order, and stores what it announced', async () => {
    const client = await server.signUp();
    const subject = await addInvented(client, owing(1));
    const socket = await client.socket();
    const started = await startRun(client, subject.id);
    expect(started).toMatchObject({ status: 1, revision: 1, asOf: TODAY, createdBy: 'Ana Lista', result: null });

    const run = pipelineSchema.parse(await client.ended(started._id));
    await eventually(() => updatesOf(socket, run._id).some(({ status }) => status === 5));
    const updates = updatesOf(socket, run._id);
    expect(updates.map(({ status, revision }) => [status, revision])).toEqual([1, 2, 3, 4, 5].map((n) => [n, n]));
    expect(updates.map((update) => 'riskAssessment' in update)).toEqual([false, false, false, false, true]);
    expect(updates[4].riskAssessment).toEqual(run.riskAssessment);

    const { total } = run.riskAssessment.exposure.overall.determined;
    expect(total).toBeGreaterThan(0);
    expect(run.result).toMatchObject({ exposure: total, periodsReconciled: 4 });
    const outcomes = Object.fromEntries(run.riskAssessment.sources.map(({ source, outcome }) => [source, outcome]));
    expect(outcomes).toMatchObject({ uploads: 'ok', registry: 'skipped', 'sii-public': 'skipped' });
    expect(await fetched(client, `/api/risk-subjects/${subject.id}`)).toMatchObject({
      status: 5,
      latestPipelineId: run._id,
      assessment: { pipelineId: run._id, exposure: total, level: run.riskAssessment.level, findingCount: 2 },
    });
  });

  test('with no data and no failed source, ends unknown and says what to upload', async () => {
    const client = await server.signUp();
    const run = await client.evaluate((await client.addSubject('76900101-8')).id);
    expect(run).toMatchObject({ status: 5, result: { level: 'unknown', score: null, exposure: null } });
    expect(run.riskAssessment.missing).not.toEqual([]);
  });

  test('with a finding but no period reconciled, has a level and no zero for its exposure', async () => {
    const client = await server.signUp();
    const faults = { 'return-not-given': 'always', 'stale-credit': [monthsAgo(2)] };
    const { result, riskAssessment } = await client.evaluate((await addInvented(client, { seed: 5, faults })).id);
    expect(riskAssessment.level).not.toBe('unknown');
    expect(result).toMatchObject({ level: riskAssessment.level, exposure: null, periodsReconciled: 0 });
    expect((await fetched(client, '/api/notifications')).notifications[0].message).toContain('sin cuantificar');
    expect((await fetched(client, '/api/dashboard/statistics/portfolio')).exposure).toMatchObject({
      determined: { amount: null },
      coverage: { subjectsKnown: 0 },
    });
    expect((await fetched(client, '/api/dashboard/chart/portfolio')).data[0].points).toEqual([]);
  });

  test('takes its cut-off date, and refuses one that cannot be', async () => {
    const client = await server.signUp();
    const { id } = await client.addSubject('76900101-8');
    expect((await client.evaluate(id, '2026-03-01')).riskAssessment.asOf).toBe('2026-03-01');
    for (const asOf of ['2026-02-30', '01-03-2026', '9999-01-01'])
      expect((await client.post('/api/pipelines', { riskSubjectId: id, asOf })).status).toBe(400);
  });

  test('ends in 6 when its records cannot be read, and the earlier assessment stays', async () => {
    const client = await server.signUp();
    const subject = await addInvented(client, owing(2));
    const earlier = await client.evaluate(subject.id);
    await server.sql(`update record_parts set data = '\\xff00' where risk_subject_id = $1`, [subject.id]);
    const failed = await client.evaluate(subject.id);
    expect(failed).toMatchObject({
      status: 6,
      result: null,
      errorDetails: expect.stringContaining('Vuelve a evaluar'),
    });
    expect(failed.riskAssessment).toBeUndefined();
    expect(await fetched(client, `/api/risk-subjects/${subject.id}`)).toMatchObject({
      status: 6,
      assessment: { pipelineId: earlier._id },
    });
  });

  test('is refused past the quota, and a refused batch starts nothing', async () => {
    const client = await server.signUp();
    const ids = [(await client.addSubject('76900101-8')).id, (await client.addSubject('76900100-K')).id];
    for (let runs = 0; runs < 7; runs++) await client.evaluate(ids[0]);
    expect(await client.post('/api/pipelines/batch', {})).toMatchObject({ status: 403 });
    expect((await client.evaluate(ids[1])).status).toBe(5);
    const refused = await client.post('/api/pipelines', { riskSubjectId: ids[0] });
    expect(refused).toMatchObject({ status: 403, body: { code: 'quota-exceeded' } });
    expect((await fetched(client, '/api/pipelines')).total).toBe(8);
  });
});

test('lists go newest first, five a page, and leave the assessment out when brief', async () => {
  const client = await server.signUp();
  const [first, second] = [await client.addSubject('76900101-8'), await client.addSubject('76900100-K')];
  const ids = [];
  for (const { id } of [first, first, first, second, second, second]) ids.unshift((await client.evaluate(id))._id);

  const list = await fetched(client, '/api/pipelines');
  expect(list).toMatchObject({ total: 6, page: 1, limit: 5 });
  expect(list.data.map(({ _id }) => _id)).toEqual(ids.slice(0, 5));
  expect(list.data[0].riskAssessment.rut).toBe('76900100-K');
  const { data: rest } = await fetched(client, '/api/pipelines?page=2&brief=true');
  expect(rest.map((run) => [run._id, run.riskAssessment])).toEqual([[ids[5], undefined]]);
  const own = await fetched(client, `/api/risk-subjects/${first.id}/pipelines`);
  expect(own.data.map(({ _id }) => _id)).toEqual(ids.slice(3));
  expect((await fetched(client, '/api/pipelines?running=true')).total).toBe(0);
});

test('changes compare a run with the one before, or with a chosen one of the same taxpayer', async () => {
  const client = await server.signUp();
  const subject = await addInvented(client, owing(3));
  const first = await client.evaluate(subject.id);
  await uploadInvented(client, owing(3, { faults: { 'sales-left-out': [monthsAgo(3), monthsAgo(2)] } }));
  const second = await client.evaluate(subject.id);
  const third = await client.evaluate(subject.id);
  const changes = (run, query = '') => client.get(`/api/pipelines/${run._id}/changes${query}`);
  const gaps = (list) => list.filter(({ rule }) => rule === 'debit-underdeclared').map(({ period }) => period);

  expect((await changes(first)).body).toEqual({ against: null, changes: null });
  const { body } = await changes(second);
  expect(body.against.pipelineId).toBe(first._id);
  expect([gaps(body.changes.new), gaps(body.changes.resolved)]).toEqual([[monthsAgo(2)], [monthsAgo(4)]]);
  expect(body.changes.determinedChange).toBe(second.result.exposure - first.result.exposure);
  expect((await changes(third)).body.changes).toMatchObject({ new: [], resolved: [], changed: [] });
  expect((await changes(third, `?against=${first._id}`)).body.changes).toEqual(body.changes);

  const another = await client.evaluate((await client.addSubject('76900101-8')).id);
  expect((await changes(third, `?against=${another._id}`)).status).toBe(400);
});

test('evidence is paged to its last row, across chunks, after its files are replaced', async () => {
  const client = await server.signUp();
  const recipe = { seed: 4, months: 12, documentsPerMonth: 600 };
  const subject = await addInvented(client, { ...recipe, faults: { concentration: 'always' } });
  const run = await client.evaluate(subject.id);
  await uploadInvented(client, recipe);
  const [finding] = run.riskAssessment.findings.toSorted((a, b) => b.evidenceCount - a.evidenceCount);
  const path = `/api/pipelines/${run._id}/findings/${finding.id}/evidence`;
  expect(finding.evidenceCount).toBeGreaterThan(1000);
  expect(await fetched(client, path)).toEqual({
    data: finding.evidence,
    total: finding.evidenceCount,
    page: 1,
    limit: 20,
  });

  const rows = [];
  for (let page = 1; page <= Math.ceil(finding.evidenceCount / 700) + 1; page++)
    rows.push(...(await fetched(client, `${path}?limit=700&page=${page}`)).data);
  expect(rows).toHaveLength(finding.evidenceCount);
  expect(new Set(rows.map(({ file, line }) => `${file} ${line}`)).size).toBe(rows.length);
  expect((await client.get(`/api/pipelines/${run._id}/findings/other/evidence`)).status).toBe(404);
});

test('a batch evaluates the chosen taxpayers, or all of them', async () => {
  const client = await server.signUp();
  expect((await client.post('/api/pipelines/batch', {})).body.code).toBe('empty-portfolio');
  const ids = [];
  for (const rut of ['76900101-8', '76900100-K', '9000001-2']) ids.push((await client.addSubject(rut)).id);
  expect(await evaluateAll(client, [ids[0], ids[1], ids[0]])).toMatchObject({ total: 2, failed: 0 });
  const whole = await evaluateAll(client);
  expect(whole).toMatchObject({ total: 3, finished: 3, estimatedSeconds: null });
  const { data } = await fetched(client, '/api/pipelines?brief=true');
  expect(data.filter(({ batchId }) => batchId === whole.id)).toHaveLength(3);
});

test("another workspace's runs, batches and taxpayers are not found", async () => {
  const [owner, stranger] = [await server.signUp(), await server.signUp()];
  const { id } = await owner.addSubject('76900101-8');
  const [run, batch] = [await owner.evaluate(id), await evaluateAll(owner)];
  const own = await stranger.evaluate((await stranger.addSubject('76900101-8')).id);
  const replies = await Promise.all([
    stranger.post('/api/pipelines', { riskSubjectId: id }),
    stranger.post('/api/pipelines', { riskSubjectId: 'no-es-un-id' }),
    stranger.post('/api/pipelines/batch', { riskSubjectIds: [own.riskSubjectId, id] }),
    stranger.get(`/api/pipelines/${run._id}`),
    stranger.get(`/api/pipelines/${own._id}/changes?against=${run._id}`),
    stranger.get(`/api/pipelines/batch/${batch.id}`),
    stranger.get(`/api/risk-subjects/${id}/pipelines`),
  ]);
  expect(replies.map(({ status }) => status)).toEqual(replies.map(() => 404));
  expect((await fetched(stranger, '/api/pipelines')).total).toBe(1);
});
