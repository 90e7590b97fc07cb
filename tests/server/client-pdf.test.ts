import { readFileSync } from 'node:fs';
import { crc32 } from 'node:zlib';
import jpeg from 'jpeg-js';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { formatPesos } from '../../lib/domain/pesos.ts';
import { knownTotal } from '../../lib/views/plan-reading.ts';
import { inPlainWords, ruleCatalogue } from '../../server/tax/index.ts';
import { type Client, succeeded } from '../support/client.ts';
import { addInvented, monthsAgo, owing } from '../support/invented-subjects.ts';
import { pdfPages, pdfText } from '../support/read-back.ts';
import { addColleague, fetched } from '../support/runs.ts';
import { startServer, type TestServer } from '../support/server.ts';

const PNG = readFileSync('public/icon/128.png');

let server: TestServer;
let ana: Client;
let bruno: Client;

beforeAll(async () => {
  server = await startServer();
  ana = await server.signUp();
  bruno = await addColleague(server, ana);
});
afterAll(() => server.stop());

const planOf = ({ id }) => fetched(ana, `/api/risk-subjects/${id}/correction-plan`);

const setLogo = (bytes: Buffer, user = ana) => user.patch('/api/settings/firm', { logo: bytes.toString('base64') });

test("it has the firm's letterhead, what to pay and the plan, and nothing meant for the analyst", async () => {
  succeeded(await ana.patch('/api/settings/firm', { name: 'Soto & <Cía>' }));
  succeeded(await setLogo(PNG));
  const subject = await addInvented(ana, owing(1));
  succeeded(await ana.patch('/api/risk-subjects/update', { id: subject.id, name: 'Viña "Ñirre" SpA' }));
  const { _id, riskAssessment } = await ana.evaluate(subject.id);
  const { body, headers } = await bruno.get(`/api/pipelines/export/${_id}/client`);
  expect(headers.get('content-disposition')).toContain(`informe-vina-nirre-spa-${subject.rut}-2026-12-15.pdf`);
  expect(body.includes('/Subtype /Image')).toBe(true);
  const text = await pdfText(body);
  for (const part of [
    'Soto & <Cía>',
    'Preparado por Bruno Colega',
    `El total a pagar es de ${formatPesos(knownTotal(await planOf(subject)))}`,
    'Se declaró menos IVA que el de las ventas',
    'Corregir la declaración de agosto de 2026',
    'No se revisó',
    'Recibido por',
  ])
    expect(text).toContain(part);
  expect(text).not.toMatch(/\.csv|línea \d|evalúa|Sereno|señal|exposición|undefined/i);
  for (const { nextStep } of riskAssessment.findings) expect(text).not.toContain(nextStep.slice(0, 30));
});

test('its total is all that the plan asks, priced today, with its caveats and a short list on page one', async () => {
  const faults = { 'sales-left-out': 'always', 'return-missing': [monthsAgo(3)], 'stale-credit': [monthsAgo(4)] };
  const subject = await addInvented(ana, { seed: 2, months: 14, faults });
  const { _id, riskAssessment } = await ana.evaluate(subject.id, '2026-12-01');
  const plan = await planOf(subject);
  const total = formatPesos(knownTotal(plan));
  const added = plan.returns.reduce((sum, step) => sum + step.addedTax + step.addedSurcharges, 0);
  expect(added).toBeGreaterThan(0);
  expect(knownTotal(plan)).toBe(plan.returns.reduce((sum, step) => sum + step.charges.total, added));
  expect(knownTotal(plan)).toBeGreaterThan(riskAssessment.exposure.overall.determined.total);

  const [first] = await pdfPages(succeeded(await ana.get(`/api/pipelines/export/${_id}/client`)));
  const [, rows] = /Concepto Cuándo Monto(.*?)Qué encontramos/.exec(first);
  const amounts = rows.match(/\$[\d.]+/g).map((text) => Number(text.replace(/\D/g, '')));
  expect(rows).toContain(`Total ${total}`);
  expect(amounts.slice(0, -1).reduce((sum, amount) => sum + amount)).toBe(amounts.at(-1));
  expect(rows).toContain(`Otras ${plan.returns.length - 7} declaraciones`);
  expect(first).toMatch(/pago hoy, 15 de diciembre de 2026.*Aparte, el SII podría cobrar.*No se revisó.*Qué pagar/);

  const { key } = riskAssessment.findings.find((finding) => finding.rule === 'debit-underdeclared');
  const { text } = await fetched(
    ana,
    `/api/risk-subjects/${subject.id}/follow-ups/message?key=${encodeURIComponent(key)}`,
  );
  expect(text).toContain(`${total} si se paga hoy, 15 de diciembre de 2026`);
});

test("no rule speaks to a client in the analyst's words", () => {
  const told = ruleCatalogue().risks.map(({ id, title }) => inPlainWords({ rule: id, title }));
  expect(told.filter((text) => /señal|exposición/i.test(text))).toEqual([]);
});

test('a logo that is not a small, whole PNG or JPEG is refused with its cause, and the last one stays', async () => {
  succeeded(await setLogo(jpeg.encode({ width: 8, height: 8, data: Buffer.alloc(256, 90) }).data));
  const { logo } = succeeded(await setLogo(PNG));
  const wide = Buffer.from(PNG);
  wide.writeUInt32BE(30_000, 16);
  const secondHeader = Buffer.from(wide.subarray(8, 33));
  secondHeader.writeUInt32BE(crc32(secondHeader.subarray(4, 21)), 21);
  for (const [bytes, cause] of [
    [readFileSync('public/icon/sereno.svg'), 'PNG o JPEG, y este archivo no lo es'],
    [Buffer.alloc(0), 'PNG o JPEG, y este archivo no lo es'],
    [PNG.subarray(0, 400), 'dañada'],
    [Buffer.from(PNG).fill(7, 100, 400), 'dañada'],
    [Buffer.from('ffd8ffe00000ffd9', 'hex'), 'dañada'],
    [Buffer.concat([PNG.subarray(0, 33), secondHeader, PNG.subarray(33)]), 'dañada'],
    [wide, '2.000 píxeles'],
    [Buffer.concat([PNG, Buffer.alloc(310_000)]), '300 KB'],
  ] as const)
    expect(await setLogo(bytes)).toMatchObject({ status: 400, body: { message: expect.stringContaining(cause) } });
  expect((await setLogo(PNG, bruno)).status).toBe(403);
  expect((await fetched(bruno, '/api/settings/firm')).logo).toBe(logo);
});

test('an admin does not overwrite, unawares, the name or the logo that another has just saved', async () => {
  const save = (body: object) => ana.patch('/api/settings/firm', body);
  const { logo } = succeeded(await save({ name: 'Antes', logo: PNG.toString('base64') }));
  succeeded(await save({ name: 'Primero', seen: { name: 'Antes' } }));
  expect(await save({ name: 'Segundo', seen: { name: 'Antes' } })).toMatchObject({
    status: 409,
    body: { message: expect.stringContaining('«Primero»') },
  });
  expect((await save({ logo: null, seen: { logo: null } })).status).toBe(409);
  expect(await fetched(ana, '/api/settings/firm')).toEqual({ name: 'Primero', logo });
});
