import { afterAll, beforeAll, expect, test } from 'vitest';
import { formatPesos } from '../../lib/domain/pesos.ts';
import { asFiled, carriedSlip } from '../support/carried-slip.ts';
import { type Client, succeeded } from '../support/client.ts';
import { monthsAgo } from '../support/clock.ts';
import { addInvented } from '../support/invented-subjects.ts';
import { addWithFiles } from '../support/month-to-draft.ts';
import { pdfText, spreadsheet } from '../support/read-back.ts';
import { startServer, type TestServer } from '../support/server.ts';

let server: TestServer;

beforeAll(async () => {
  server = await startServer();
});
afterAll(() => server.stop());

const planner =
  (analyst: Client, id: string) =>
  (rest = '') =>
    analyst.get(`/api/risk-subjects/${id}/correction-plan${rest}`);
const periodsOf = (steps) => steps.map(({ period }) => period);

async function slipped() {
  const [analyst, taxpayer] = [await server.signUp(), carriedSlip()];
  const { id } = await addWithFiles(analyst, taxpayer, taxpayer.files);
  const run = await analyst.evaluate(id);
  return { ...taxpayer, analyst, run, ask: planner(analyst, id) };
}

test('is priced on a payment date, with a waiver and ticked findings, and so are its exports', async () => {
  const { analyst, run, ask } = await slipped();
  const plan = succeeded(await ask());
  expect(plan.returns).toEqual(run.riskAssessment.corrections.returns);
  expect(plan.returns).toHaveLength(5);
  expect(plan.cost.voluntary).toEqual(run.riskAssessment.exposure.overall.determined);

  const query = `?paidOn=2027-03-01&waivedInterest=100&waivedFines=100&picked=${plan.optional[0].findingId}`;
  const { cost } = succeeded(await ask(query));
  expect(cost.voluntary.tax).toBe(plan.cost.voluntary.tax + plan.optional[0].amount);
  expect(cost.waived.total).toBe(cost.voluntary.tax + cost.voluntary.indexation);
  const text = await pdfText(succeeded(await ask(`/export/pdf${query}`)));
  for (const expected of [
    `Pagando el 01-03-2027 ${formatPesos(cost.voluntary.total)}`,
    'Ley 21.850',
    '6. Rectificar el F29 de agosto de 2025',
  ])
    expect(text).toContain(expected);
  expect((await spreadsheet(succeeded(await ask(`/export/xlsx${query}`))))['Cómo regularizar'].rows).toHaveLength(6);

  expect(await pdfText(succeeded(await analyst.get(`/api/pipelines/export/${run._id}`)))).toContain(
    '5. Rectificar el F29 de julio de 2025',
  );
  const forms = (await spreadsheet(succeeded(await analyst.get(`/api/pipelines/export/${run._id}/xlsx`))))['F29 nuevos']
    .rows;
  const { declared, correct } = plan.returns[0].changes.find(({ code }) => code === '502');
  expect(forms.find((row) => row.Código === 502)).toMatchObject({
    Declarado: declared,
    Correcto: correct,
    Cambia: 'Sí',
  });
  for (const bad of ['?paidOn=2026-12-14', '?paidOn=2027-02-30', '?waivedFines=101'])
    expect((await ask(bad)).status).toBe(400);
});

test("a run's steps tick themselves off as their returns arrive, and come back if those are deleted", async () => {
  const { analyst, rut, run, ask } = await slipped();
  const { returns } = run.riskAssessment.corrections;
  const file = (steps) => analyst.upload(asFiled(rut, steps).name, asFiled(rut, steps).bytes);
  succeeded(await file(returns.slice(0, 2)));
  const halfway = succeeded(await ask());
  expect([periodsOf(halfway.filed), periodsOf(halfway.returns)]).toEqual([
    periodsOf(returns.slice(0, 2)),
    periodsOf(returns.slice(2)),
  ]);

  const { queryId } = succeeded(await file(returns.slice(2)));
  expect(succeeded(await ask())).toMatchObject({ returns: [], filed: returns.map(({ period }) => ({ period })) });
  succeeded(await analyst.delete(`/api/query/${queryId}`));
  expect(succeeded(await ask()).filed).toEqual(halfway.filed);
});

test("a missing return takes what was typed into its month's draft", async () => {
  const analyst = await server.signUp();
  const period = monthsAgo(3);
  const { id } = await addInvented(analyst, { seed: 7, faults: { 'return-missing': [period] } });
  succeeded(await analyst.put(`/api/risk-subjects/${id}/drafts/${period}`, { set: { 48: 70_000, 502: 1 } }));
  const [original] = succeeded(await planner(analyst, id)()).returns;
  expect(original).toMatchObject({ period, kind: 'original', codes: { 48: 70_000 } });
  expect(original.codes[502]).toBeGreaterThan(1);
});
