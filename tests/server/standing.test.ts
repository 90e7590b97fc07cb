import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { SUBJECT_VIEWS } from '../../lib/contracts/risk-subject.ts';
import { type Client, succeeded } from '../support/client.ts';
import { monthsAgo, TODAY } from '../support/clock.ts';
import { eventually } from '../support/eventually.ts';
import { addInvented, owing, uploadInvented } from '../support/invented-subjects.ts';
import { pdfPages } from '../support/read-back.ts';
import { addColleague, fetched, takeNotifications } from '../support/runs.ts';
import { startServer, type TestServer } from '../support/server.ts';
import { f29Csv } from '../support/small-files.ts';

let server: TestServer;
beforeAll(async () => {
  server = await startServer();
});
afterAll(() => server.stop());

const subjectOf = (user: Client, id: string) => fetched(user, `/api/risk-subjects/${id}`);
const listed = async (user: Client, view: string) =>
  (await fetched(user, `/api/risk-subjects?limit=50&view=${view}`)).riskSubjects.map(({ id }) => id);
const runsOf = async (user: Client, query = '') =>
  (await fetched(user, `/api/pipelines?brief=true&limit=50&${query}`)).data;
const quiet = (user: Client) => eventually(async () => (await runsOf(user, 'running=true')).length === 0);

/** The standing, once the server has brought it up to date. */
const refreshed = (user: Client, id: string, earlier: string) =>
  eventually(async () => {
    const { assessment } = await subjectOf(user, id);
    return assessment.pipelineId !== earlier && assessment;
  });

async function assessed(seed: number, asOf?: string) {
  const user = await server.signUp();
  const { id } = await addInvented(user, owing(seed));
  return { user, id, run: await user.evaluate(id, asOf) };
}

test('a what-if is kept in the history, and changes no list, total, trend or notice', async () => {
  const { user, id, run } = await assessed(1);
  await takeNotifications(user);
  const routes = ['statistics/portfolio', 'statistics/soothsayer', 'portfolio', 'chart/portfolio', 'news'].map(
    (route) => `/api/dashboard/${route}`,
  );
  const picture = () =>
    Promise.all(
      [...routes, '/api/risk-subjects', `/api/risk-subjects/${id}/trends`].map((route) => fetched(user, route)),
    );
  const before = await picture();

  const started = succeeded(await user.post('/api/pipelines', { riskSubjectId: id, asOf: '2035-01-01', whatIf: true }));
  const whatIf = await user.ended(started._id);
  expect([run.result.exposure > 0, whatIf.result.exposure]).toEqual([true, 0]);
  // Any change empties the dashboard's cache.
  await server.sql('update standings set status = status where risk_subject_id = $1', [id]);
  expect(await picture()).toEqual(before);
  expect(await takeNotifications(user)).toEqual([]);
  expect(await runsOf(user)).toMatchObject([
    { whatIf: true, asOf: '2035-01-01' },
    { whatIf: false, asOf: TODAY },
  ]);
  expect((await pdfPages((await user.get(`/api/pipelines/export/${whatIf._id}`)).body))[0]).toContain('Simulación');

  const next = await user.evaluate(id);
  expect((await subjectOf(user, id)).assessment.newFindingCount).toBe(0);
  expect((await fetched(user, `/api/pipelines/${next._id}/changes`)).against.pipelineId).toBe(run._id);
});

test('a person owes no F29 until its category, or its records, say so', async () => {
  const [user, rut, period] = [await server.signUp(), '15000001-7', monthsAgo(3)];
  const { id } = await user.addSubject(rut);
  succeeded(await user.upload('f29.csv', f29Csv([[rut, period, 'SIN DECLARACION']])));
  const statesAs = async (category: string | null) => {
    succeeded(await user.patch('/api/risk-subjects/update', { id, category }));
    await quiet(user);
    await user.evaluate(id);
    const { clients } = await fetched(user, `/api/closing?period=${period}`);
    return [clients[0].f29, (await subjectOf(user, id)).filing.overdue];
  };
  expect(await statesAs(null)).toEqual(['unknown', 0]);
  expect(await statesAs('first')).toEqual(['missing', 1]);
  expect(await statesAs('second')).toEqual(['not-required', 0]);
});

test('a what-if and a real run never stand in for each other', async () => {
  const { user, id, run } = await assessed(2);
  const start = async (body: object) => succeeded(await user.post('/api/pipelines', { riskSubjectId: id, ...body }));
  const holdAs = (whatIf: boolean) =>
    server.sql('update pipelines set status = 2, what_if = $2 where id = $1', [run._id, whatIf]);
  await holdAs(false);
  expect((await start({}))._id).toBe(run._id);
  expect((await user.ended((await start({ whatIf: true }))._id))._id).not.toBe(run._id);
  await holdAs(true);
  expect((await start({ whatIf: true }))._id).toBe(run._id);
  expect((await start({ whatIf: true, asOf: '2027-03-01' }))._id).not.toBe(run._id);
  expect((await start({}))._id).not.toBe(run._id);
  await user.delete(`/api/risk-subjects/${id}`);
});

test('each change outdates the run before it, and is taken in by one more', async () => {
  const { user, id, run } = await assessed(3);
  const note = `/api/risk-subjects/${id}/explanations/${run.riskAssessment.findings[0].id}`;
  const changes = [
    ['explanations', () => user.put(note, { note: 'Se rectificó.' })],
    ['explanations', () => user.put(note, { note: 'Se rectificó en papel.' })],
    ['explanations', () => user.delete(note)],
    ['profile', () => user.patch('/api/risk-subjects/update', { id, day20: false })],
    [
      'parameters',
      () =>
        user.post('/api/parameters', {
          table: 'holidays',
          key: '2029-03-05',
          value: 1,
          source: 'Ley inventada',
          replace: true,
        }),
    ],
    [
      'records',
      async () => user.delete(`/api/query/${(await fetched(user, '/api/query/list')).queriesHistory[0].queryId}`),
    ],
  ] as const;
  for (const [reason, change] of changes) {
    const runs = await runsOf(user);
    succeeded(await change());
    expect((await fetched(user, `/api/pipelines/${runs[0]._id}/currency`)).outdated).toEqual([reason]);
    expect((await refreshed(user, id, runs[0]._id)).outdated).toEqual([]);
    expect([await listed(user, 'outdated'), (await runsOf(user)).length]).toEqual([[], runs.length + 1]);
  }
  expect(await takeNotifications(user)).toHaveLength(1);
  succeeded(await user.patch('/api/risk-subjects/update', { id, name: 'Otro nombre' }));
  expect(succeeded(await user.post('/api/pipelines/refresh', {}))).toEqual({ started: 0 });

  const { pipelineId } = (await subjectOf(user, id)).assessment;
  await uploadInvented(user, owing(3));
  expect((await pdfPages((await user.get(`/api/pipelines/export/${pipelineId}`)).body))[0]).toContain(
    'desactualizada: cambiaron sus datos',
  );
  expect(await fetched(user, `/api/pipelines/${run._id}/currency`)).toMatchObject({ superseded: true });
});

test('taking in an explanation keeps the cut-off and what was new; other changes move it to today', async () => {
  const { user, id, run } = await assessed(4, '2026-12-01');
  const { findingCount } = (await subjectOf(user, id)).assessment;
  succeeded(
    await user.put(`/api/risk-subjects/${id}/explanations/${run.riskAssessment.findings[0].id}`, { note: 'Pagado.' }),
  );
  const explained = await refreshed(user, id, run._id);
  expect(explained).toMatchObject({ asOf: '2026-12-01', newFindingCount: findingCount - 1 });
  expect(explained.exposure).toBeLessThan(run.result.exposure);

  const again = await user.evaluate(id, '2026-12-01');
  expect((await fetched(user, `/api/pipelines/${again._id}/changes`)).changes.explained).toHaveLength(1);
  succeeded(await user.patch('/api/risk-subjects/update', { id, day20: false }));
  expect((await refreshed(user, id, again._id)).asOf).toBe(TODAY);
  await user.evaluate(id, '2035-01-01');
  expect((await subjectOf(user, id)).assessment.outdated).toEqual(['cut-off']);
});

test('the last month covered is that of the records, not of their upload', async () => {
  const user = await server.signUp();
  const { id } = await addInvented(user, { seed: 6, lastPeriod: '2024-10' });
  expect((await subjectOf(user, id)).covered).toEqual({ period: '2024-10', monthsSince: 25 });
  expect(await listed(user, 'records-behind')).toEqual([id]);
  const closed = await user.patch('/api/risk-subjects/update', { id, endOfActivities: '2024-10-31' });
  expect(closed.body).toMatchObject({ covered: { monthsSince: 0 }, filing: { state: 'not-required', upToDate: true } });
  expect(await listed(user, 'records-behind')).toEqual([]);
});

test('a standing is outdated once one of its debts prescribes', async () => {
  const user = await server.signUp();
  const { id } = await addInvented(user, { seed: 6, lastPeriod: '2023-10', faults: { 'sales-left-out': ['2023-10'] } });
  // October 2023 fell due on 20 November.
  const run = await user.evaluate(id, '2026-11-18');
  expect(run.result.exposure).toBeGreaterThan(0);
  expect([(await subjectOf(user, id)).assessment.outdated, await listed(user, 'outdated')]).toEqual([
    ['prescription'],
    [id],
  ]);
  expect((await fetched(user, '/api/dashboard/statistics/portfolio')).views.outdated.count).toBe(1);
  expect(succeeded(await user.post('/api/pipelines/refresh', { riskSubjectIds: [id] }))).toEqual({ started: 1 });
  expect(await refreshed(user, id, run._id)).toMatchObject({ exposure: 0, outdated: [] });
});

test("a colleague's changes are announced, and a read or a refusal is not", async () => {
  const user = await server.signUp();
  const { events } = await (await addColleague(server, user)).socket();
  const { id } = await user.addSubject('76900101-8');
  await user.post('/api/risk-subjects/screen', { ruts: ['76900101-8'] });
  await user.patch('/api/risk-subjects/update', { id, name: '' });
  await user.patch('/api/risk-subjects/update', { id, name: 'Viña' });
  await user.delete(`/api/risk-subjects/${id}`);
  await eventually(() => events.some(({ payload }) => payload.subjectIds));
  expect(events.map(({ name, payload }) => [name, payload.topics[0], payload.removed])).toEqual([
    ['workspaceChanged', 'subjects', []],
    ['workspaceChanged', 'subjects', []],
    ['workspaceChanged', undefined, [id]],
    ['workspaceChanged', 'subjects', []],
  ]);
});

test('the history is searched by client, file and day', async () => {
  const user = await server.signUp();
  const vineyard = await user.addSubject('76900101-8', { name: 'Viña Ñirre' });
  const bakery = await user.addSubject('76900100-K', { name: 'Panadería Sur' });
  const old = await user.evaluate(vineyard.id);
  await user.evaluate(bakery.id);
  await user.upload('declaraciones.csv', f29Csv([[bakery.rut, monthsAgo(2), 538, 1900]]));
  await server.sql(`update pipelines set created_at = '2026-11-02T02:30Z' where id = $1`, [old._id]);
  const names = async (query: string) => (await runsOf(user, query)).map(({ riskSubjectName }) => riskSubjectName);
  expect(await names('searchString=nirre')).toEqual(['Viña Ñirre']);
  expect(await names('searchString=76.900.100')).toEqual(['Panadería Sur']);
  expect(await names('startDate=2026-11-01&endDate=2026-11-01')).toEqual(['Viña Ñirre']);
  expect(await names('startDate=2026-11-02')).toEqual(['Panadería Sur']);
  const files = async (query: string) => (await fetched(user, `/api/query/list?${query}`)).total;
  expect(
    await Promise.all(
      ['searchString=panaderia', 'searchString=Declarac', 'searchString=nirre', 'endDate=2026-12-14'].map(files),
    ),
  ).toEqual([1, 1, 0, 0]);
});

test('turning monitoring on says when it will run', async () => {
  const user = await server.signUp();
  const choose = async (monitoring) => succeeded(await user.patch('/api/settings', { monitoring })).nextMonitoring;
  expect(await choose('daily')).toEqual({ due: true, date: '2026-12-16', time: '06:00' });
  expect(await choose('weekly')).toMatchObject({ date: '2026-12-21' });
  expect(await choose('off')).toBeNull();
});

test('a first sign-in finds one summary of what was waiting', async () => {
  const user = await server.signUp();
  const { id } = await user.addSubject('76900101-8');
  for (let runs = 0; runs < 4; runs++) await user.evaluate(id);
  expect((await fetched(user, '/api/notifications')).notifications).toHaveLength(4);
  await user.login();
  expect(await takeNotifications(user)).toMatchObject([{ message: expect.stringContaining('4 avisos') }]);
});

describe('ten days later', () => {
  let user: Client;
  const ids: Record<string, string> = {};
  let stranded: string;

  beforeAll(async () => {
    const left = await assessed(7);
    user = left.user;
    ids.unknown = left.id;
    const november = (seed: number, faults: object) => ({ seed, lastPeriod: '2026-11', today: '2026-12-25', faults });
    const unfiled = { 'return-missing': ['2026-11'] };
    ids.unconfirmed = (await addInvented(user, november(8, unfiled))).id;
    await user.evaluate(ids.unconfirmed);
    // A run whose job the queue has dropped.
    [{ id: stranded }] = await server.sql(
      `insert into pipelines (workspace_id, risk_subject_id, status, as_of, trigger, created_by, created_at)
       select workspace_id, risk_subject_id, 1, as_of, trigger, created_by, created_at from pipelines where id = $1 returning id`,
      [left.run._id],
    );
    await server.setClock('2026-12-25');
    ids.filed = (await addInvented(user, november(9, {}))).id;
    ids.overdue = (await addInvented(user, november(11, unfiled))).id;
    await user.evaluate(ids.overdue);
    ids['due-without-payment'] = (await user.addSubject('76900101-8')).id;
    await user.upload('f29.csv', f29Csv([['76900101-8', '2026-11', 'SIN DECLARACION']]));
  });

  test('a run that lost its job ends', async () => {
    expect(await user.ended(stranded)).toMatchObject({ status: 5 });
  });

  test('November is still on show, and overdue is told from due on the 28th and from unknown', async () => {
    for (const [state, id] of Object.entries(ids))
      expect((await subjectOf(user, id)).filing, state).toMatchObject({
        state,
        period: '2026-11',
        upToDate: state === 'filed',
      });
    const views = {
      'returns-filed': 'filed',
      'f29-filed': 'filed',
      'returns-overdue': 'overdue',
      'f29-overdue': 'overdue',
      'f29-due': 'due-without-payment',
      'f29-unconfirmed': 'unconfirmed',
      'f29-unknown': 'unknown',
    };
    for (const [view, state] of Object.entries(views)) expect(await listed(user, view), view).toEqual([ids[state]]);
    const { items } = await fetched(user, '/api/dashboard/portfolio');
    expect(
      items
        .filter(({ urgent }) => urgent)
        .map(({ riskSubjectId }) => riskSubjectId)
        .sort(),
    ).toEqual([ids.overdue, ids.unconfirmed, ids['due-without-payment']].sort());
  });

  test('every count opens the clients that it counts', async () => {
    await quiet(user);
    const { views } = await fetched(user, '/api/dashboard/statistics/portfolio');
    for (const view of SUBJECT_VIEWS) expect(await listed(user, view), view).toHaveLength(views[view].count);
  });

  test('the return, once uploaded, puts its client al día at once', async () => {
    await uploadInvented(user, { seed: 11, lastPeriod: '2026-11', today: '2026-12-25' });
    expect((await subjectOf(user, ids.overdue)).filing).toMatchObject({ state: 'filed', overdue: 0, upToDate: true });
  });
});
