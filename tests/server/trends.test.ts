import { afterAll, beforeAll, expect, test } from 'vitest';
import { trendsOf } from '../../server/features/dashboard/trends/monthly.ts';
import { succeeded } from '../support/client.ts';
import { addInvented, monthsAgo, owing } from '../support/invented-subjects.ts';
import { fetched } from '../support/runs.ts';
import { startServer, type TestServer } from '../support/server.ts';

let server: TestServer;
beforeAll(async () => {
  server = await startServer();
});
afterAll(() => server.stop());

const run = (at: string, score: number | null, exposure: number | null, failed = false) => ({
  createdAt: new Date(at),
  score,
  exposure,
  failed,
});

const chart = async (client, id: string, request: object) =>
  succeeded(await client.post(`/api/risk-subjects/${id}/trends/chart`, request));

test('averages go by the month in Santiago, and leave out what is unknown', () => {
  const runs = [
    run('2026-08-31T22:30-04:00', 40, 1000),
    run('2026-09-01T00:10-04:00', 50, 2000),
    run('2026-09-02T10:00-04:00', 70, 3001),
    run('2026-09-03T10:00-04:00', null, null),
    run('2026-09-04T10:00-04:00', null, null, true),
  ];
  expect(trendsOf(runs, new Date('2026-09-20T12:00Z'))).toMatchObject({
    assessments: { total: 5, failedTotal: 1, monthlyAverage: { value: 2.5, momPercentageChange: 300 } },
    riskMonthlyAverage: { value: 60, momPercentageChange: 50, period: '2026-09', previousPeriod: '2026-08' },
    exposureMonthlyAverage: { value: 2501, momPercentageChange: 150.1 },
  });
});

test('a rise from nothing is no percentage', () => {
  const runs = [run('2026-08-10T12:00Z', 0, 0), run('2026-09-10T12:00Z', 0, 500)];
  expect(trendsOf(runs, new Date('2026-09-20T12:00Z'))).toMatchObject({
    riskMonthlyAverage: { value: 0, momPercentageChange: 0 },
    exposureMonthlyAverage: { value: 500, momPercentageChange: null },
  });
});

test('a taxpayer with nothing known has no figures, and no zeros in their place', async () => {
  const client = await server.signUp();
  const { id } = await client.addSubject('76900101-8');
  expect((await chart(client, id, { metric: 'vat' })).data.flatMap(({ points }) => points)).toEqual([]);
  await client.evaluate(id);
  const none = { value: null, momPercentageChange: null };
  expect(await fetched(client, `/api/risk-subjects/${id}/trends`)).toMatchObject({
    assessments: { total: 1, failedTotal: 0, monthlyAverage: { value: 1, momPercentageChange: null } },
    riskMonthlyAverage: none,
    exposureMonthlyAverage: none,
  });
  expect((await chart(client, id, {})).data[0].points).toEqual([]);
  expect((await (await server.signUp()).get(`/api/risk-subjects/${id}/trends`)).status).toBe(404);
});

test('charts have one point a month, oldest first, within the bounds asked for', async () => {
  const client = await server.signUp();
  const faults = { 'sales-left-out': [monthsAgo(3)], 'return-not-given': [monthsAgo(5)] };
  const { id } = await addInvented(client, owing(1, { faults }));
  const [old, latest] = [await client.evaluate(id), await client.evaluate(id), await client.evaluate(id)];
  await server.sql(`update pipelines set created_at = '2025-08-31T22:30-04:00' where id = $1`, [old._id]);
  const times = ['2025-08-01', `${monthsAgo(0)}-01`];

  for (const [metric, value] of Object.entries({ risk: latest.result.score, exposure: latest.result.exposure }))
    expect(await chart(client, id, { metric })).toMatchObject({
      type: 'lines',
      data: [{ points: times.map((time) => ({ time, value })) }],
    });
  expect((await chart(client, id, { to: '2025-08-15' })).data[0].points).toMatchObject([{ time: times[0] }]);
  expect((await chart(client, id, { from: '2025-09' })).data[0].points).toMatchObject([{ time: times[1] }]);

  const [registered, declared] = (await chart(client, id, { metric: 'vat' })).data;
  expect([registered.points.length, declared.points.length]).toEqual([4, 3]);
  const inFaultyMonth = ({ points }) => points.find(({ time }) => time === `${monthsAgo(3)}-01`).value;
  const gap = latest.riskAssessment.findings.find(({ rule }) => rule === 'debit-underdeclared');
  expect(inFaultyMonth(registered) - inFaultyMonth(declared)).toBe(gap.amount);
});
