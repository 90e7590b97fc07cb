import { expect, onTestFinished, test } from 'vitest';
import { PASSWORD } from '../support/client.ts';
import { clockAt } from '../support/clock.ts';
import { fetched } from '../support/runs.ts';
import { runSereno } from '../support/sereno-process.ts';
import { startServer } from '../support/server.ts';
import { createStorage } from '../support/storage.ts';

/**
 * Written by release 1.0.0 on 25-12-2026. One client owes $201.990 of IVA and $2.482 of PPM in two runs, after which
 * its November was uploaded as unfiled. The other has September unfiled, and a first run whose job is gone.
 */
const BACKUP = 'tests/fixtures/standings/schema-4.sereno-backup';
const HEADLINE = 201_990 + 2482;

test('standings and runs of the last release count every tax, and its stranded run ends', {
  tags: 'slow',
}, async () => {
  const storage = await createStorage();
  onTestFinished(storage.remove);
  expect((await runSereno(['restore', BACKUP], storage.env)).status).toBe(0);
  const server = await startServer({ storage, env: clockAt('2026-12-26') });
  onTestFinished(server.stop);
  const user = server.anonymous();
  await user.login('ana@estudio.example', PASSWORD);

  const [owing, unfiled] = (await fetched(user, '/api/risk-subjects?sortBy=exposure&order=desc')).riskSubjects;
  expect(owing).toMatchObject({
    covered: { period: '2026-09', monthsSince: 2 },
    filing: { period: '2026-11', state: 'due-without-payment' },
  });
  expect(unfiled).toMatchObject({ filing: { period: '2026-09', state: 'overdue' }, covered: { period: '2026-08' } });
  const { data: runs } = await fetched(user, `/api/risk-subjects/${owing.id}/pipelines?brief=true`);
  expect(runs.filter(({ automatic }) => !automatic).map(({ result }) => result.exposure)).toEqual([HEADLINE, HEADLINE]);
  // The server evaluates it again by itself, under today's rules.
  const { result, riskAssessment } = await user.ended(runs.find(({ automatic }) => automatic)._id);
  expect(riskAssessment.exposure.byTax.map(({ tax }) => tax)).toEqual(expect.arrayContaining(['iva', 'ppm']));
  const { assessment } = (await fetched(user, '/api/risk-subjects')).riskSubjects.find(({ id }) => id === owing.id);
  expect(assessment).toMatchObject({ exposure: result.exposure, outdated: [] });
  const trends = await fetched(user, `/api/risk-subjects/${owing.id}/trends`);
  expect(trends.exposureMonthlyAverage.value).toBe(Math.round((2 * HEADLINE + result.exposure) / 3));

  const stranded = await user.ended(unfiled.latestPipelineId);
  expect(stranded).toMatchObject({ status: 5, asOf: '2026-12-26' });
  const { exposure } = await fetched(user, '/api/dashboard/statistics/portfolio');
  expect(exposure.determined.amount).toBe(result.exposure + stranded.result.exposure);
});
