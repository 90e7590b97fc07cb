import { readdirSync, readFileSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { latestSchemaVersion } from '../../server/infra/database/migrate.ts';
import { deriveSecrets } from '../../server/infra/secrets.ts';
import { AS_OF } from '../support/invented-client.ts';
import { runSereno } from '../support/sereno-process.ts';
import { startServer } from '../support/server.ts';
import { createStorage } from '../support/storage.ts';

const FOLDER = 'tests/fixtures/releases';

const releases = readdirSync(FOLDER).flatMap((file) => /^(.+)\.sereno-backup$/.exec(file)?.[1] ?? []);

test("there is a backup of today's schema, made by make-backup.ts", () => {
  expect(releases).toContain(`schema-${latestSchemaVersion()}`);
});

test.each(releases)('the backup of %s opens whole', { tags: 'slow' }, async (release) => {
  const { secret, clave, email, password, subjectId, runId, replies } = JSON.parse(
    readFileSync(`${FOLDER}/${release}.json`, 'utf8'),
  );
  const storage = await createStorage();
  onTestFinished(storage.remove);
  const env = { ...storage.env, SERENO_SECRET: secret };
  expect((await runSereno(['restore', `${FOLDER}/${release}.sereno-backup`], env)).status).toBe(0);
  const server = await startServer({ storage, env });
  onTestFinished(server.stop);
  const user = server.anonymous();
  await user.login(email, password);

  const then = replies[`/api/pipelines/${runId}`].riskAssessment;
  for (const result of [then, then.unreviewed ?? []].flat()) {
    const { determined, contingent, audit, other = 0, ...kept } = result.exposure;
    expect(other).toBe(0);
    result.exposure = { overall: { determined, contingent, audit }, ...kept };
  }
  if (!then.areas.some(({ area }) => area === 'renta')) {
    then.areas.push({ area: 'renta', outcome: 'missing-data' });
    then.obligations?.push({ obligation: 'income', state: 'not-checked' });
  }
  const { riskAssessment: now } = (await user.get(`/api/pipelines/${runId}`)).body;
  expect(now.caveats).toEqual(expect.arrayContaining(then.notices ?? then.caveats));
  delete then.notices;
  for (const [route, reply] of Object.entries(replies))
    expect((await user.get(route)).body, route).toMatchObject(reply);
  expect((await user.get(`/api/pipelines/export/${runId}`)).body.subarray(0, 5).toString()).toBe('%PDF-');
  const { explanations } = (await user.get(`/api/risk-subjects/${subjectId}/explanations`)).body;
  expect(explanations).toMatchObject([{ findingKey: expect.stringContaining('stale-credit:') }]);
  const [row] = await server.sql('select sealed_clave from risk_subjects where id = $1', [subjectId]);
  expect(deriveSecrets(secret).open(row.sealed_clave, subjectId)).toBe(clave);
  const screened = await user.post('/api/risk-subjects/screen', { ruts: ['76900101-8'] });
  expect(screened.body.results[0].registry).toMatchObject({ state: 'closed', name: 'VIÑA INVENTADA SPA' });

  const { documents, exposure, coverage } = then;
  expect((await user.get('/api/dashboard/statistics/portfolio')).body.exposure).toMatchObject({
    determined: { amount: exposure.overall.determined.total },
    provisional: exposure.provisional,
    coverage: { periodsInRange: coverage.length, newestAsOf: AS_OF },
  });
  expect((await user.evaluate(subjectId, AS_OF)).riskAssessment).toMatchObject({ documents, exposure });
});
