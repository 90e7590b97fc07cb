import { afterAll, beforeAll, expect, test } from 'vitest';
import { rutFromBody } from '../../lib/domain/rut.ts';
import { type Client, succeeded } from '../support/client.ts';
import { eventually } from '../support/eventually.ts';
import { addSeller, monthOfSales } from '../support/month-files.ts';
import { fetched, takeNotifications } from '../support/runs.ts';
import { startServer, type TestServer } from '../support/server.ts';

let server: TestServer;
beforeAll(async () => {
  server = await startServer();
});
afterAll(() => server.stop());

const period = '2026-11';

/** A firm of clients whose November comes to $181.000, of which $10.000 is PPM. */
async function firmOf(size: number) {
  const user = await server.signUp();
  const clients = [];
  for (let index = 0; index < size; index++) {
    const { id, rut } = await addSeller(user, rutFromBody(76_000_001 + index), { name: `Cliente ${index}` });
    const files = monthOfSales(rut);
    for (const { name, bytes } of [files.previousReturn, ...files.registers(190_000)])
      succeeded(await user.upload(name, bytes));
    clients.push({ id, files });
  }
  return { user, clients, ids: clients.map(({ id }) => id) };
}

const runsOf = async (user: Client, id: string) =>
  (await fetched(user, `/api/risk-subjects/${id}/pipelines?brief=true&limit=50`)).data;

const fresh = (user: Client, id: string) =>
  eventually(async () => {
    const { status, assessment } = await fetched(user, `/api/risk-subjects/${id}`);
    return status === 5 && assessment.outdated.length === 0;
  });

const storedToPay = async (id: string) =>
  (await server.sql(`select summary from drafts where risk_subject_id = $1`, [id]))[0]?.summary.toPay;

/** Runs `sql` in the database just before a row is written, while `work` lasts. */
async function meanwhile(event: string, sql: string, work: () => Promise<unknown>) {
  await server.sql(
    `create function meanwhile() returns trigger language plpgsql as $$ begin ${sql}; return new; end $$`,
  );
  await server.sql(`create trigger meanwhile before ${event} execute function meanwhile()`);
  await work().finally(() => server.sql('drop function meanwhile cascade'));
}

const stopsPayingPpm = (id: string) => `update risk_subjects set pays_no_ppm = true where id = '${id}';
  update standings set inputs_revision = inputs_revision + 1, changed_inputs = jsonb_build_object('profile', inputs_revision + 1)
  where risk_subject_id = '${id}'`;

/** As behind a long queue: the jobs that meet the condition do not start. */
const whileQueued = (jobs: string, work: () => Promise<unknown>) =>
  meanwhile(`insert on pgboss.job for each row when (${jobs})`, `new.start_after = now() + interval '1 hour'`, work);

test('uploads are evaluated and drafted with no further request, once, and tell nobody', async () => {
  const { user, clients } = await firmOf(1);
  const [{ id, files }] = clients;
  await user.evaluate(id);
  await takeNotifications(user);
  const { events } = await user.socket();
  await Promise.all(files.registers(380_000).map(async ({ name, bytes }) => succeeded(await user.upload(name, bytes))));
  await fresh(user, id);
  await eventually(async () => (await storedToPay(id)) === 381_000);
  expect(await runsOf(user, id)).toMatchObject([{ automatic: true, createdBy: 'Sereno' }, { automatic: false }]);
  const updates = events.filter(({ name }) => name === 'pipelineStatusUpdate').map(({ payload }) => payload);
  expect(updates.map(({ status, revision }) => [status, revision])).toEqual([1, 2, 3, 4, 5].map((n) => [n, n]));
  expect(await takeNotifications(user)).toEqual([]);
});

test('a board fills in by itself, and shows no amount that is out of date', async () => {
  const { user } = await firmOf(4);
  const { events } = await user.socket();
  const amounts = async () =>
    (await fetched(user, '/api/closing')).clients.map(({ toPay, needsDraft }) => (needsDraft ? [toPay] : toPay));
  for (const amount of await amounts()) expect([[null], 181_000]).toContainEqual(amount);
  await eventually(() => events.some(({ payload }) => payload.topics?.includes('closing')));
  expect(await amounts()).toEqual(Array(4).fill(181_000));
});

test('a profile edited while the board is drafting leaves no wrong amount', async () => {
  const { user, ids } = await firmOf(2);
  await meanwhile(
    `insert on drafts for each row when (new.risk_subject_id = '${ids[0]}')`,
    stopsPayingPpm(ids[1]),
    async () => succeeded(await user.post('/api/closing/drafts', { period, riskSubjectIds: ids })),
  );
  expect((await fetched(user, '/api/closing')).clients.map(({ toPay }) => toPay)).toEqual([181_000, 171_000]);
  expect((await fetched(user, `/api/risk-subjects/${ids[1]}/closing/${period}/message`)).text).toContain('$171.000');
});

test("a change that a client's first run missed is taken in by another", async () => {
  const { user, ids } = await firmOf(1);
  const [id] = ids;
  const ending = 'update on pipelines for each row when (new.status = 5 and not new.stored_only)';
  await meanwhile(ending, stopsPayingPpm(id), () => user.evaluate(id));
  await fresh(user, id);
  expect(await runsOf(user, id)).toMatchObject([{ automatic: true }, { automatic: false }]);
});

test('a client that someone has just edited goes ahead of the runs that a new value queued', async () => {
  const { user, ids } = await firmOf(2);
  for (const id of ids) await user.evaluate(id);
  await whileQueued(`new.name = 'pipeline-assess-background'`, async () => {
    succeeded(
      await user.post('/api/parameters', {
        table: 'holidays',
        key: '2029-03-05',
        value: 1,
        source: 'Ley',
        replace: true,
      }),
    );
    await eventually(async () => (await runsOf(user, ids[1])).length === 2);
    succeeded(await user.patch('/api/risk-subjects/update', { id: ids[1], day20: false }));
    await fresh(user, ids[1]);
  });
  expect(await runsOf(user, ids[0])).toMatchObject([{ automatic: true, status: 1 }, {}]);
  expect(await runsOf(user, ids[1])).toHaveLength(2);
});

test("an automatic run that is only waiting gives way to a person's", async () => {
  const { user, ids } = await firmOf(1);
  const [id] = ids;
  await user.evaluate(id);
  await whileQueued(`new.name = 'pipeline-assess' and new.priority = 0`, async () => {
    succeeded(await user.patch('/api/risk-subjects/update', { id, day20: false }));
    await eventually(async () => (await runsOf(user, id)).length === 2);
    expect(await user.evaluate(id, '2026-12-10')).toMatchObject({
      automatic: false,
      createdBy: 'Ana Lista',
      riskAssessment: { asOf: '2026-12-10' },
    });
  });
  expect(await runsOf(user, id)).toHaveLength(2);
});

test('a run queued before the clock was stepped back an hour does not wait for that hour', async () => {
  const { user, ids } = await firmOf(1);
  const anHourAhead = `new.created_on = now() + interval '1 hour'; new.start_after = new.created_on`;
  await meanwhile('insert on pgboss.job for each row', anHourAhead, async () =>
    expect((await user.evaluate(ids[0])).status).toBe(5),
  );
});

test('a change that queued nothing, as an import from the command line, is found', { tags: 'slow' }, async () => {
  const { user, ids } = await firmOf(1);
  await user.evaluate(ids[0]);
  await server.sql(`do $$ begin ${stopsPayingPpm(ids[0])}; end $$`);
  await server.setClock('2026-12-16');
  await fresh(user, ids[0]);
  expect(await runsOf(user, ids[0])).toMatchObject([{ automatic: true, asOf: '2026-12-16' }, {}]);
});
