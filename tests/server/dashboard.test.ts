import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { rutFromBody } from '../../lib/domain/rut.ts';
import { type Client, succeeded } from '../support/client.ts';
import { eventually } from '../support/eventually.ts';
import { addInvented, monthsAgo, owing, TODAY, uploadInvented } from '../support/invented-subjects.ts';
import { evaluateAll, fetched } from '../support/runs.ts';
import { startServer, type TestServer } from '../support/server.ts';

let server: TestServer;
beforeAll(async () => {
  server = await startServer();
});
afterAll(() => server.stop());

const dashboard = (client: Client, path: string) => fetched(client, `/api/dashboard/${path}`);

const talliesIn = (value) =>
  typeof value !== 'object' || value === null
    ? []
    : [
        ...(value.filter ? [value].filter((own) => !Array.isArray(own)) : []),
        ...Object.values(value).flatMap(talliesIn),
      ];

const seriesOf = async (client: Client) =>
  Object.fromEntries((await dashboard(client, 'chart/portfolio')).data.map(({ key, points }) => [key, points]));

test('an empty portfolio has no amounts, and no source is said to be so', async () => {
  const client = await server.signUp();
  const { exposure, subjects } = await dashboard(client, 'statistics/portfolio');
  expect([subjects.count, exposure.determined.amount, exposure.contingent.amount]).toEqual([0, null, null]);
  expect(await dashboard(client, 'portfolio')).toMatchObject({ items: [], total: 0 });
  expect((await seriesOf(client)).exposure).toEqual([]);
  for (const path of ['news', 'news/highlights']) expect((await dashboard(client, path)).news).toEqual([]);
  for (const path of ['statistics/sii_individuals', 'statistics/sii_companies', 'chart/sii/companies'])
    expect(await dashboard(client, path)).toEqual({ available: false, reason: expect.stringContaining('SII') });
  expect((await dashboard(client, 'indicators')).indicators.map(({ key }) => key)).toContain('utm');

  const config = await dashboard(client, 'chart/config?key=portfolio');
  expect(config.series.map(({ key }) => key)).toEqual(Object.keys(await seriesOf(client)));
  expect((await client.get('/api/dashboard/chart/config?key=otro')).status).toBe(404);
});

describe('a mixed portfolio', () => {
  let client: Client;
  const subjects = {};
  const owed = {};

  beforeAll(async () => {
    client = await server.signUp();
    subjects.small = await addInvented(client, owing(1, { monthlySales: 5_000_000 }));
    subjects.large = await addInvented(client, owing(2, { monthlySales: 9_000_000_000 }));
    subjects.honest = await addInvented(client, { seed: 3 });
    subjects.sample = await addInvented(client, owing(4));
    subjects.empty = await client.addSubject('76900101-8', { name: 'Sin Datos SpA' });
    await server.sql('update risk_subjects set sample = true where id = $1', [subjects.sample.id]);
    await server.sql('update standings set sample = true where risk_subject_id = $1', [subjects.sample.id]);
    await evaluateAll(client);
    await client.evaluate(subjects.sample.id);
    subjects.locked = await client.addSubject('76900100-K', { name: 'Clave Mala SpA', siiPassword: 'equivocada' });
    await server.sql(`update risk_subjects set credential_state = 'rejected' where id = $1`, [subjects.locked.id]);
    for (const name of ['small', 'large', 'sample'])
      owed[name] = (await fetched(client, `/api/risk-subjects/${subjects[name].id}`)).assessment.exposure;
  });

  test('totals leave out the samples, and say what they rest on', async () => {
    expect(await dashboard(client, 'statistics/portfolio')).toMatchObject({
      scope: { sample: false, realSubjects: 5, sampleSubjects: 1 },
      subjects: { count: 5 },
      views: {
        'up-to-date': { count: 1 },
        'not-assessed': { count: 2 },
        'rejected-credentials': { count: 1 },
        'new-findings': { count: 2 },
      },
      exposure: {
        determined: { count: 2, amount: owed.small + owed.large },
        coverage: { subjectsKnown: 3, periodsReconciled: 12, newestAsOf: TODAY },
      },
    });
    expect(await dashboard(client, 'statistics/portfolio?sample=true')).toMatchObject({
      scope: { sample: true },
      exposure: { determined: { count: 1, amount: owed.sample } },
    });
  });

  test.each(['statistics/portfolio', 'statistics/portfolio?sample=true', 'deadlines/upcoming'])(
    'every number of %s opens a list of that many',
    async (path) => {
      const tallies = talliesIn(await dashboard(client, path));
      expect(tallies.length).toBeGreaterThanOrEqual(3);
      for (const { count, filter } of tallies) {
        const list = await fetched(client, `/api/risk-subjects?${new URLSearchParams(filter)}`);
        expect([filter, list.totalRiskSubjects]).toEqual([filter, count]);
      }
    },
  );

  test('the next deadline accounts for every taxpayer', async () => {
    const { next, deadlines } = await dashboard(client, 'deadlines/upcoming');
    expect(next.filed.count + next.pending.count + next.unknown.count).toBe(5);
    const dates = deadlines.map(({ date }) => date);
    expect([TODAY, ...dates]).toEqual([TODAY, ...dates].sort());
    expect(dates).toContain(next.date);
  });

  test('the work list goes by pesos, then by what is blocked, and leaves out who is up to date', async () => {
    const { items, total } = await dashboard(client, 'portfolio');
    expect(items.map(({ riskSubjectId, reasons }) => [riskSubjectId, reasons[0].kind])).toEqual([
      [subjects.large.id, 'exposure'],
      [subjects.small.id, 'exposure'],
      [subjects.locked.id, 'rejected-credentials'],
      [subjects.empty.id, 'no-data'],
    ]);
    expect(await dashboard(client, 'portfolio?limit=1')).toMatchObject({ items: [items[0]], total });
  });

  test('highlights are the bad news, largest first', async () => {
    const { news } = await dashboard(client, 'news/highlights');
    expect(news.map(({ riskSubjectId, kind }) => [riskSubjectId, kind])).toEqual([
      [subjects.large.id, 'first-assessment'],
      [subjects.small.id, 'first-assessment'],
      [subjects.locked.id, 'credentials-rejected'],
    ]);
  });

  test("activity is this workspace's own", async () => {
    const counts = { assessments: 4, failed: 0, explanations: 0 };
    expect(await dashboard(client, 'statistics/soothsayer')).toMatchObject({
      thisMonth: counts,
      total: counts,
      running: 0,
    });
    expect((await dashboard(await server.signUp(), 'statistics/soothsayer')).total.assessments).toBe(0);
  });
});

test('it follows each change: news of what differs, and totals after a deletion', async () => {
  const client = await server.signUp();
  const kinds = async (path = 'news') => (await dashboard(client, path)).news.map(({ kind }) => kind);
  const amount = async () => (await dashboard(client, 'statistics/portfolio')).exposure.determined.amount;
  const { id } = await addInvented(client, { seed: 5 });
  expect(await amount()).toBeNull();
  await client.evaluate(id);
  await client.evaluate(id);
  expect([await kinds(), await amount()]).toEqual([['first-assessment'], 0]);

  await uploadInvented(client, owing(5));
  const { result, riskAssessment } = await client.evaluate(id);
  expect([await kinds('news/highlights'), await amount()]).toEqual([['new-findings'], result.exposure]);

  const explained = async () => (await dashboard(client, 'statistics/soothsayer')).total.explanations;
  expect(await explained()).toBe(0);
  succeeded(
    await client.put(`/api/risk-subjects/${id}/explanations/${riskAssessment.findings[0].id}`, { note: 'Visto' }),
  );
  expect(await explained()).toBe(1);
  await eventually(async () => (await kinds())[0] === 'changed-findings');

  await uploadInvented(client, { seed: 5 });
  await client.evaluate(id);
  expect(await kinds()).toEqual(['resolved-findings', 'changed-findings', 'new-findings', 'first-assessment']);
  expect(await kinds('news/highlights')).toEqual([]);

  succeeded(await client.delete(`/api/risk-subjects/${id}`));
  expect([await kinds(), await amount()]).toEqual([[], null]);
});

test("the cache's mark changes with any write to a taxpayer", async () => {
  const client = await server.signUp();
  const { id } = await client.addSubject('76900101-8');
  const marks = () =>
    server.sql('select mark from portfolio_marks join users using (workspace_id) where id = $1', [client.userId]);
  const [before] = await marks();
  await server.sql(`update risk_subjects set name = 'Otro' where id = $1`, [id]);
  const [after] = await marks();
  expect(after.mark).not.toBe(before.mark);
});

test("the trend carries each taxpayer's last assessment through the months with no run", async () => {
  const client = await server.signUp();
  const [early, late] = [await addInvented(client, owing(6)), await addInvented(client, owing(7))];
  const [first, replaced] = [await client.evaluate(early.id), await client.evaluate(late.id)];
  // 02:00 UTC on the 1st is still the month before in Santiago.
  await server.sql('update pipelines set created_at = $1 where id = $2', [`${monthsAgo(1)}-01T02:00Z`, first._id]);
  await server.sql('update pipelines set created_at = $1 where id = $2', [`${monthsAgo(1)}-10T12:00Z`, replaced._id]);
  await uploadInvented(client, { seed: 7 });
  await client.evaluate(late.id);

  const { exposure, assessed } = await seriesOf(client);
  expect(exposure).toEqual([
    { time: `${monthsAgo(2)}-01`, value: first.result.exposure },
    { time: `${monthsAgo(1)}-01`, value: first.result.exposure + replaced.result.exposure },
    { time: `${monthsAgo(0)}-01`, value: first.result.exposure },
  ]);
  expect(assessed.map(({ value }) => value)).toEqual([1, 2, 2]);
  expect(await dashboard(client, 'statistics/soothsayer')).toMatchObject({
    thisMonth: { assessments: 1 },
    total: { assessments: 3 },
  });

  // As many taxpayers as before, but not the same ones.
  succeeded(await client.delete(`/api/risk-subjects/${early.id}`));
  await client.addSubject(rutFromBody(76_900_777));
  expect((await seriesOf(client)).exposure).toEqual([
    { time: `${monthsAgo(1)}-01`, value: replaced.result.exposure },
    { time: `${monthsAgo(0)}-01`, value: 0 },
  ]);
  expect((await dashboard(client, 'statistics/soothsayer')).total.assessments).toBe(2);
});

test('the bulk list places a client among the companies of its activity', async () => {
  const companies = [
    ...[2, 4, 5, 5, 9, 1].map((band) => [band, 'PANADERIAS', '']),
    [13, 'PANADERIAS', '2024-06-30'],
    [5, 'VIÑAS', ''],
  ];
  const header =
    'Año comercial;RUT;DV;Razón social;Tramo según ventas;Fecha inicio de actividades vige;Fecha término de giro;Actividad económica;Región';
  const rows = companies.map(([band, activity, closedOn], index) =>
    [
      2024,
      ...rutFromBody(76_920_000 + index).split('-'),
      `EMPRESA ${index}`,
      band,
      '2015-01-05',
      closedOn,
      activity,
      'MAULE',
    ].join(';'),
  );
  const file = join(server.dataDir, 'PUB_EMPRESAS_PJ_2024.txt');
  writeFileSync(file, [header, ...rows].join('\n').replaceAll(';', '\t'));
  expect(await server.cli(['registry', 'import', file])).toMatchObject({ status: 0 });

  const client = await server.signUp();
  const [listed, unlisted] = [await client.addSubject(rutFromBody(76_920_002)), await client.addSubject('76900101-8')];
  expect(await dashboard(client, `statistics/sii_companies?riskSubjectId=${listed.id}`)).toMatchObject({
    companies: 8,
    active: 7,
    peers: { available: true, segment: 'small', companies: 5, smaller: 2, alike: 2, larger: 1 },
  });
  expect((await dashboard(client, `statistics/sii_companies?riskSubjectId=${unlisted.id}`)).peers.available).toBe(
    false,
  );

  const bandFive = async (query = '') =>
    (await dashboard(client, `chart/sii/companies${query}`)).data.find(({ salesBand }) => salesBand === 5);
  expect(await bandFive()).toMatchObject({ label: 'Hasta 5.000 UF', companies: 3, own: false });
  expect(await bandFive(`?riskSubjectId=${listed.id}`)).toMatchObject({ companies: 2, own: true });
  const stranger = await server.signUp();
  expect((await stranger.get(`/api/dashboard/chart/sii/companies?riskSubjectId=${listed.id}`)).status).toBe(404);
});
