import { afterAll, beforeAll, expect, test } from 'vitest';
import { formatPesos } from '../../lib/domain/pesos.ts';
import { type Client, succeeded } from '../support/client.ts';
import { clockAt } from '../support/clock.ts';
import { addInventedClient } from '../support/invented-client.ts';
import { pdfText, spreadsheet } from '../support/read-back.ts';
import { fetched } from '../support/runs.ts';
import { startServer, type TestServer } from '../support/server.ts';

let server: TestServer;
let ana: Client;

beforeAll(async () => {
  server = await startServer({ env: clockAt('2026-03-10') });
  ana = await server.signUp();
});
afterAll(() => server.stop());

async function clientOf2025(seed: number) {
  const { subject } = await addInventedClient(ana, seed, {
    lastPeriod: '2025-12',
    months: 12,
    documentsPerMonth: 6,
    trades: ['employer'],
  });
  const { id, rut } = subject;
  const path = `/api/risk-subjects/${id}/years/2025`;
  return {
    ...{ id, path },
    setRegime: async (regime) => succeeded(await ana.request('PATCH', '/api/risk-subjects/update', { id, regime })),
    type: (set) => ana.put(`${path}/estimate`, { set }),
    tick: (tick: string, body = {}) => ana.put(`${path}/ticks/${tick}`, body),
    row: async () => (await fetched(ana, '/api/closing/years/2025')).clients.find((each) => each.riskSubjectId === id),
    async file(codes) {
      const rows = Object.entries(codes).map(([code, value]) => `${rut};2026;30001;09/03/2026;${code};${value}`);
      const text = ['RUT;Año Tributario;Folio;Fecha Presentacion;Codigo;Valor', ...rows].join('\n');
      return succeeded(await ana.upload('renta.csv', Buffer.from(text)));
    },
  };
}

const TYPED = { 1411: '9.000.000', 1412: 0, 1426: 0 };

test('a year goes from an unknown regime to paid, and a tick keeps the figure that was seen', {
  tags: 'slow',
}, async () => {
  const { id, path, setRegime, type, tick, row, file } = await clientOf2025(71);
  expect(await ana.get(`${path}/estimate`)).toMatchObject({ status: 409, body: { code: 'regime-unknown' } });
  expect(await row()).toMatchObject({ step: 'regime-unknown', balance: null });
  await setRegime('pro-pyme');
  expect(await row()).toMatchObject({ step: 'estimate-incomplete', balance: null });
  expect([(await tick('reviewed')).status, (await ana.get(`${path}/estimate/message`)).status]).toEqual([409, 409]);
  expect([(await type({ 1410: 5 })).status, (await type({ 1411: 'mucho' })).status]).toEqual([400, 400]);

  const first = succeeded(await type(TYPED));
  expect(first).toMatchObject({ year: 2025, complete: true, codes: { 1411: 9_000_000 } });
  expect(await row()).toMatchObject({
    step: 'ready',
    balance: first.toPay,
    summary: { ppmRate: { last: 0.25, next: 0.125 } },
  });
  expect((await fetched(ana, `${path}/estimate/message`)).text).toContain(formatPesos(first.toPay));
  expect((await fetched(ana, `${path}/estimate/evidence/1409`)).data[0]).toMatchObject({ period: '2025-01' });
  expect(String(await pdfText(await fetched(ana, `${path}/estimate/export/pdf`)))).toContain(formatPesos(first.toPay));
  expect((await spreadsheet(await fetched(ana, `${path}/estimate/export/xlsx`))).F22.rows).toContainEqual(
    expect.objectContaining({ Código: 91, Estimación: first.toPay }),
  );

  expect((await tick('reviewed', { balance: 1 })).body.code).toBe('changed-meanwhile');
  for (const each of ['1887', 'reviewed', 'told']) succeeded(await tick(each));
  expect((await tick('1947')).status).toBe(409);
  const board = succeeded(await ana.post('/api/closing/years/2025/export', { riskSubjectIds: [id] }));
  expect((await spreadsheet(board)).Cierre.rows).toMatchObject([
    {
      ...{ Pago: first.toPay, Devolución: 0, Paso: 'Cliente avisado', 'DJ 1887': expect.stringMatching(/^Presentada/) },
      'Cambian su tasa de PPM': 'En enero su PPM pasa de 0,25% a 0,125%.',
    },
  ]);
  const second = succeeded(await type({ 1411: 8_000_000 }));
  const sentBack = await row();
  expect(sentBack.step).toBe('ready');
  expect(sentBack.ticks.map(({ changed }) => changed?.includes(formatPesos(first.toPay)) ?? null)).toEqual([
    null,
    true,
    true,
  ]);

  expect((await file(second.codes)).kind).toBe('f22');
  expect(await row()).toMatchObject({ step: 'filed', balance: second.toPay, summary: { f22: 'filed' } });
  expect(succeeded(await tick('paid')).step).toBe('paid');
  expect(succeeded(await ana.request('DELETE', `${path}/ticks/paid`)).step).toBe('filed');
  const { riskAssessment } = await ana.evaluate(id, '2026-06-15');
  expect(riskAssessment.findings.filter(({ area }) => area === 'renta')).toEqual([]);
});

test("an F22's finding is a debt like any other, on every route that shows one", { tags: 'slow' }, async () => {
  const { id, setRegime, type, file } = await clientOf2025(72);
  await setRegime('pro-pyme');
  const { codes } = succeeded(await type(TYPED));
  const { queryId } = await file(succeeded(await type({ 1904: codes[1904] + 400_000 })).codes);
  const run = await ana.evaluate(id, '2026-06-15');
  const [finding] = run.riskAssessment.findings;
  expect(finding).toMatchObject({ rule: 'f22-ppm-overclaimed', period: '2025', amount: 400_000 });
  const subject = `/api/risk-subjects/${id}`;
  succeeded(await ana.request('PATCH', `${subject}/follow-ups`, { key: finding.key, note: 'Pedir la cartola' }));
  for (const path of [
    ...[`/api/pipelines/${run._id}/findings`, `/api/pipelines/${run._id}/findings/${finding.id}/evidence`],
    ...['', '/xlsx', '/client'].map((format) => `/api/pipelines/export/${run._id}${format}`),
    ...[
      `${subject}/follow-ups`,
      `${subject}/correction-plan`,
      `${subject}/correction-plan/export/pdf`,
      `${subject}/drafts/2025-12`,
    ],
    ...[
      `${subject}/follow-ups/message?key=${finding.key}`,
      `/api/query/risk-subject?id=${id}`,
      '/api/risk-subjects',
      '/api/closing',
    ],
  ])
    expect([path, (await ana.get(path)).status]).toEqual([path, 200]);
  const { expositionAreas } = await fetched(ana, `/api/query/details?queryId=${queryId}`);
  expect(expositionAreas.filter(({ outcome }) => outcome !== 'not-applicable')).toMatchObject([
    { area: 'renta', amount: 400_000 },
  ]);
  const { exposure } = await fetched(ana, '/api/dashboard/statistics/portfolio');
  expect(exposure.byTax.income).toBeGreaterThanOrEqual(400_000);
});
