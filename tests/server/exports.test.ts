import { randomUUID } from 'node:crypto';
import { zipSync } from 'fflate';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { formatPesos } from '../../lib/domain/pesos.ts';
import { inventFiles } from '../../server/tax/invented/index.ts';
import { type Client, succeeded } from '../support/client.ts';
import { pdfPages, spreadsheet } from '../support/read-back.ts';
import { startServer, type TestServer } from '../support/server.ts';

const RUT = '76900101-8';
const NAME = '=HYPERLINK("x") Viña Ñirre';
const RECIPE = { seed: 2, rut: RUT, lastPeriod: '2026-10', months: 3, documentsPerMonth: 2400 };

let server: TestServer;
let client: Client;
let subject: { id: string };
let run: Awaited<ReturnType<Client['evaluate']>>;

async function uploadInvented(recipe) {
  const files = Object.fromEntries([...inventFiles(recipe)].map(({ name, bytes }) => [name, bytes]));
  succeeded(await client.upload('todo.zip', zipSync(files)));
}

const exportsAudited = async () =>
  succeeded(await client.get('/api/audit?limit=100')).data.filter(({ action }) => action === 'export');

beforeAll(async () => {
  server = await startServer();
  client = await server.signUp();
  subject = await client.addSubject(RUT, { name: NAME });
  await uploadInvented({ ...RECIPE, faults: { 'sales-left-out': ['2026-09'], 'stale-credit': ['2026-10'] } });
  run = await client.evaluate(subject.id, '2026-12-15');
});

afterAll(() => server?.stop());

describe('a run', () => {
  it('exports as {id}.pdf, and is audited', async () => {
    const { status, headers, body } = await client.get(`/api/pipelines/export/${run._id}`);
    expect([status, headers.get('content-type')]).toEqual([200, 'application/pdf']);
    expect(headers.get('content-disposition')).toBe(`attachment; filename="${run._id}.pdf"`);
    const [first] = await pdfPages(body);
    expect(first).toContain(NAME);
    expect(first).toContain(formatPesos(run.riskAssessment.exposure.overall.determined.total));
    expect((await exportsAudited())[0]).toMatchObject({
      actor: 'Ana Lista',
      detail: expect.stringMatching(/76\.900\.101-8.*PDF/),
    });
  });

  it('exports its findings and all their evidence as XLSX', async () => {
    const { findings, exposure } = run.riskAssessment;
    const { headers, body } = await client.get(`/api/pipelines/export/${run._id}/xlsx`);
    expect(headers.get('content-disposition')).toMatch(/"evaluacion-[a-z\d-]+-76900101-8-2026-12-15\.xlsx"$/);
    const { Resumen, Hallazgos, Respaldos, Recálculo } = await spreadsheet(body);
    expect(Object.fromEntries(Resumen.cells)).toMatchObject({
      Contribuyente: NAME,
      'Fecha de corte': new Date('2026-12-15T00:00:00Z'),
      'Exposición determinada: total': exposure.overall.determined.total,
    });
    expect(Hallazgos.rows.map((row) => [row.Regla, row.Monto ?? 0])).toEqual(
      findings.map(({ rule, amount }) => [rule, amount]),
    );
    expect(findings[0].evidenceCount).toBeGreaterThan(1000);
    findings.forEach(({ evidenceCount }, index) => {
      expect(Respaldos.rows.filter((row) => row['N° de hallazgo'] === index + 1)).toHaveLength(evidenceCount);
    });
    const number = findings.findIndex(({ rule }) => rule === 'stale-credit') + 1;
    const [{ folio, date, vat, line }] = findings[number - 1].evidence;
    expect(Respaldos.rows.find((row) => row['N° de hallazgo'] === number)).toMatchObject({
      Folio: folio,
      Fecha: new Date(`${date}T00:00:00Z`),
      IVA: vat,
      Línea: line,
    });
    expect(Recálculo.rows.reduce((sum, row) => sum + row.Total, 0)).toBe(exposure.overall.determined.total);
    expect((await exportsAudited())[0].detail).toContain('Excel');
  });

  it('exports the same after its records change, but for saying so', async () => {
    const exported = async () => pdfPages((await client.get(`/api/pipelines/export/${run._id}`)).body);
    const before = await exported();
    await uploadInvented({ ...RECIPE, seed: 9, documentsPerMonth: 2500 });
    await client.evaluate(subject.id);
    const [first, ...rest] = before;
    const warning = 'Hay una evaluación más reciente. Evaluación desactualizada: cambiaron sus datos.';
    const marked = first.replace(' Conclusión ', ` ${warning} Conclusión `);
    expect(await exported()).toEqual([marked, ...rest]);
  });

  it('leaves the amounts of an unknown result empty', async () => {
    const { id } = await client.addSubject('76900100-K');
    await uploadInvented({
      seed: 1,
      rut: '76900100-K',
      lastPeriod: '2026-10',
      months: 2,
      faults: { 'return-not-given': 'always' },
    });
    const { _id } = await client.evaluate(id);
    const { Resumen, Recálculo } = await spreadsheet((await client.get(`/api/pipelines/export/${_id}/xlsx`)).body);
    expect(Object.fromEntries(Resumen.cells)).toMatchObject({
      Puntaje: null,
      'Exposición determinada: total': null,
    });
    expect(Recálculo.rows.map((row) => row.Impuesto)).toEqual([null, null]);
  });

  it.each([
    [4, /en curso/],
    [6, /error/],
  ])('in status %i, with no result, is a 409 that says why', async (status, why) => {
    const other = await server.signUp();
    const { _id } = await other.evaluate((await other.addSubject(RUT)).id);
    await server.sql('delete from assessments where pipeline_id = $1', [_id]);
    await server.sql('update pipelines set status = $2, level = null where id = $1', [_id, status]);
    for (const ending of ['', '/xlsx'])
      expect(await other.get(`/api/pipelines/export/${_id}${ending}`)).toMatchObject({
        status: 409,
        body: { code: 'no-result', message: expect.stringMatching(why) },
      });
  });
});

describe('the portfolio', () => {
  it('exports whole or in part, in both formats, and is audited', async () => {
    await client.addSubject('9000001-2');
    const exported = async (request) => succeeded(await client.post('/api/exports/portfolio', request));
    const { total } = (await client.evaluate(subject.id)).riskAssessment.exposure.overall.determined;
    const { rows } = (await spreadsheet(await exported({ format: 'xlsx' }))).Cartera;
    expect(rows[0]).toMatchObject({ Contribuyente: NAME, 'Exposición determinada': total });
    expect(rows.find(({ RUT }) => RUT === '9.000.001-2')['Exposición determinada']).toBeNull();

    const pages = await pdfPages(await exported({ format: 'pdf', riskSubjectIds: [subject.id, subject.id] }));
    expect(pages).toEqual([expect.stringContaining(formatPesos(total))]);
    expect(pages[0]).not.toContain('9.000.001-2');
    expect((await exportsAudited())[0].detail).toBe('Cartera de 1 contribuyente, en PDF');
  });
});

it("gives 404 for another workspace's ids, and for ids that name nothing", async () => {
  const stranger = await server.signUp();
  for (const id of [run._id, randomUUID(), 'nada'])
    for (const ending of ['', '/xlsx'])
      expect((await stranger.get(`/api/pipelines/export/${id}${ending}`)).status).toBe(404);
  for (const id of [subject.id, 'nada'])
    expect((await stranger.post('/api/exports/portfolio', { format: 'xlsx', riskSubjectIds: [id] })).status).toBe(404);
  const own = succeeded(await stranger.post('/api/exports/portfolio', { format: 'xlsx' }));
  expect((await spreadsheet(own)).Cartera.rows).toEqual([]);
});
