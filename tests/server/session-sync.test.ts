import { afterAll, beforeAll, expect, test } from 'vitest';
import { readSlot } from '../../lib/sii/slots.ts';
import { transcribe } from '../../lib/sii/transcript.ts';
import { simulatorForTests } from '../sii-simulator/for-tests.ts';
import { monthsAgo } from '../sii-simulator/index.ts';
import { succeeded } from '../support/client.ts';
import { fetched } from '../support/runs.ts';
import { startServer, type TestServer } from '../support/server.ts';

const { simulator, signedIn } = simulatorForTests();
const taxpayer = simulator.add({ seed: 60, months: 4 });
let server: TestServer;
beforeAll(async () => {
  server = await startServer();
});
afterAll(() => server.stop());

async function monthOf(period: string, slots = ['sales', 'f29']) {
  const transcripts = [];
  await signedIn(taxpayer, async (live) => {
    for (const slot of slots) {
      const wanted = { slot, known: null };
      const [, exchanges] = await transcribe(live, (sii) =>
        readSlot(sii, { rut: taxpayer.rut, period, open: false }, wanted),
      );
      transcripts.push({ ...wanted, exchanges });
    }
  });
  return { period, open: false, accessConfirmed: true, transcripts };
}

async function start() {
  const user = await server.signUp();
  const { id } = await user.addSubject(taxpayer.rut);
  const path = `/api/risk-subjects/${id}/session-sync`;
  return {
    user,
    id,
    path,
    plan: async (body?: object) => succeeded(await user.post(path, body)),
    stored: async () => (await fetched(user, `/api/query/risk-subject?id=${id}`)).queries,
  };
}

test('plans 36 months and the one in progress, stores a month, and resumes after it', async () => {
  const { user, path, plan, stored } = await start();
  const { months } = await plan();
  expect(months.map(({ period }) => period)).toEqual(Array.from({ length: 37 }, (_, index) => monthsAgo(index)));

  expect(succeeded(await user.post(`${path}/months`, await monthOf(monthsAgo(3))))).toEqual({ refused: [] });
  expect((await stored()).map(({ kind, channel }) => `${kind} ${channel}`).sort()).toEqual([
    'f29 browser',
    'sales browser',
  ]);
  expect((await plan()).months[3].wanted.map(({ slot }) => slot)).toEqual([
    'purchases',
    'purchases-claimed',
    'fees-received',
    'fees-third-party',
  ]);

  succeeded(await user.post(`${path}/finish`));
  expect((await plan()).months[3].wanted).toContainEqual({ slot: 'f29', known: taxpayer.months[1].f29.folio });
});

test.each([
  ['a missing reply', (exchanges) => exchanges.pop(), 'unexpected'],
  ['a page', (exchanges) => Object.assign(exchanges[0], { text: '<html></html>' }), 'unexpected'],
  [
    'a short detail',
    (exchanges) =>
      Object.assign(exchanges[2], { text: JSON.stringify({ ...JSON.parse(exchanges[2].text), data: [] }) }),
    'count-mismatch',
  ],
])('judges the replies anew: %s is refused, and the rest is stored', async (_, spoil, code) => {
  const { user, path, stored } = await start();
  simulator.switches.exportCall = false;
  const month = await monthOf(monthsAgo(3));
  spoil(month.transcripts[0].exchanges);
  expect(succeeded(await user.post(`${path}/months`, month)).refused).toMatchObject([{ slot: 'sales', code }]);
  expect((await stored()).map(({ kind }) => kind)).toEqual(['f29']);
});

test('asks again for a book whose tax codes it lacks', async () => {
  const { user, path, plan } = await start();
  const knownSales = async () => (await plan()).months[2].wanted.find(({ slot }) => slot === 'sales').known;
  succeeded(await user.post(`${path}/months`, await monthOf(monthsAgo(2))));
  expect(await knownSales()).toEqual(expect.any(String));
  // As the first release left them.
  await server.sql('update sii_slots set whole = null');
  expect(await knownSales()).toBeNull();
});

test("a browser's limit reply holds its own workspace, and no other", async () => {
  const [limited, other] = [await start(), await start()];
  expect(succeeded(await limited.user.post(`${limited.path}/limit`)).message).toMatch(/antes de las 13:/);
  expect((await limited.user.post(limited.path)).body.code).toBe('sii-limit');
  expect((await other.plan()).months).toHaveLength(37);
});

test('empty replies from a session of unconfirmed access are not stored', async () => {
  const { user, id, path, stored } = await start();
  succeeded(await user.patch('/api/risk-subjects/update', { id, startOfActivities: '2015-01-01' }));
  const empty = await monthOf(monthsAgo(10));
  succeeded(await user.post(`${path}/months`, { ...empty, accessConfirmed: false }));
  expect(await stored()).toEqual([]);
  succeeded(await user.post(`${path}/months`, empty));
  expect(await stored()).toHaveLength(2);
});

test('refuses a month out of the plan, a body too large, and another workspace', async () => {
  const { user, path, stored } = await start();
  const month = await monthOf(monthsAgo(3));
  expect((await user.post(`${path}/months`, { ...month, period: monthsAgo(40) })).body.code).toBe('period-not-planned');
  expect((await (await server.signUp()).post(`${path}/months`, month)).status).toBe(404);
  month.transcripts[0].exchanges[0].text = 'x'.repeat(49 * 1024 * 1024);
  expect((await user.post(`${path}/months`, month)).status).toBe(413);
  expect(await stored()).toEqual([]);
});
