import { afterAll, beforeAll, expect, test } from 'vitest';
import { succeeded } from '../support/client.ts';
import { addInventedClient } from '../support/invented-client.ts';
import { startServer, type TestServer } from '../support/server.ts';

let server: TestServer;
beforeAll(async () => {
  server = await startServer();
});
afterAll(() => server.stop());

const bytesStored = async () => {
  const [{ bytes }] = await server.sql(
    `select (select sum(octet_length(body)) from assessments) + (select sum(octet_length(body)) from evidence_chunks)
       + (select coalesce(sum(octet_length(patch)), 0) from repeated_assessments) as bytes`,
  );
  return Number(bytes);
};

test('a run that finds the same stores under a fifth of the first, and opens whole', async () => {
  const user = await server.signUp();
  const { subject } = await addInventedClient(user, 3, { months: 6, documentsPerMonth: 100 });
  const first = await user.evaluate(subject.id, '2026-11-30');
  const whole = await bytesStored();
  const socket = await user.socket();
  const second = await user.evaluate(subject.id, '2026-12-10');
  expect((await bytesStored()) - whole).toBeLessThan(whole / 5);

  // The socket carries the engine's own result, and the route what was stored.
  const told = socket.events.find(({ payload }) => payload?.pipelineId === second._id && payload.status === 5);
  socket.close();
  expect(second.riskAssessment).toEqual(told.payload.riskAssessment);
  expect(second.result.exposure).toBeGreaterThan(first.result.exposure);
  expect(succeeded(await user.get(`/api/pipelines/${first._id}`))).toEqual(first);

  const { id } = second.riskAssessment.findings.find(({ evidenceCount }) => evidenceCount > 40);
  const page = async (run) => succeeded(await user.get(`/api/pipelines/${run._id}/findings/${id}/evidence?page=2`));
  expect(await page(second)).toEqual(await page(first));
  expect((await page(second)).data).toHaveLength(20);
  expect((await user.get(`/api/pipelines/export/${second._id}`)).body.subarray(0, 5).toString()).toBe('%PDF-');
  const chart = succeeded(await user.post(`/api/risk-subjects/${subject.id}/trends/chart`, { metric: 'vat' }));
  expect(chart.data[0].points).toHaveLength(6);

  await user.evaluate(subject.id, '2026-12-11');
  expect(
    await server.sql(`select (change->>'new')::int as found from pipelines order by sequence desc limit 1`),
  ).toEqual([{ found: 0 }]);

  succeeded(await user.put(`/api/risk-subjects/${subject.id}/explanations/${id}`, { note: 'Rectificado.' }));
  expect((await user.evaluate(subject.id, '2026-12-11')).result.exposure).toBe(0);
  expect(await server.sql('select 1 from assessments')).toHaveLength(2);
  succeeded(await user.delete(`/api/risk-subjects/${subject.id}`));
  expect(await server.sql('select 1 from repeated_assessments')).toEqual([]);
});
