import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { rutFromBody } from '../../lib/domain/rut.ts';
import { listedCompany, supplierFacts } from '../../server/features/clients/registry/look-ups.ts';
import { registryState, statisticsOf } from '../../server/features/clients/registry/store.ts';
import type { Client } from '../support/client.ts';
import { eventually } from '../support/eventually.ts';
import { connectTo } from '../support/open-database.ts';
import { spawnSereno } from '../support/sereno-process.ts';
import { startServer, type TestServer } from '../support/server.ts';
import {
  activitiesList,
  companiesList,
  namesList,
  purchasesCsv,
  purchasesName,
  zipOf,
} from '../support/small-files.ts';
import { scratchFolder } from '../support/storage.ts';

// These tests follow one installation through its imports, in order.

const [OPEN, CLOSED, ABSENT] = [76_900_101, 76_900_100, 77_100_200];
const NAMES = namesList([
  [CLOSED, 'ÁLAMOS "DEL SUR" LTDA', '01-03-2015', '30-06-2025'],
  [OPEN, 'VIÑA ÑIRRE SPA'],
]);

const folder = scratchFolder();
let server: TestServer;
let user: Client;
beforeAll(async () => {
  server = await startServer();
  user = await server.signUp();
});
afterAll(async () => {
  await server.stop();
  rmSync(folder, { recursive: true });
});

function saved(name: string, content: string | Uint8Array): string {
  writeFileSync(join(folder, name), content);
  return join(folder, name);
}

const importing = (name: string, content: string | Uint8Array) =>
  server.cli(['registry', 'import', saved(name, content)]);

const screen = async (ruts: string[]) => (await user.post('/api/risk-subjects/screen', { ruts })).body.results;

const states = async () =>
  (await screen([OPEN, CLOSED, ABSENT].map(rutFromBody))).map(({ registry }) => registry.state);

test('before any import, nobody is called unlisted', async () => {
  expect(await states()).toEqual(['no-list', 'no-list', 'no-list']);
});

test('a zipped list loads while the server runs, and says which rows it could not read', async () => {
  const archive = zipOf({
    'PUB_NOMBRES_PJ.txt': `${NAMES}77100200\t1\t212\tMAL DIGITO\t\t\n`,
    'SUBTIPOS.txt': 'COD\tDESC\n212\tSPA\n',
  });
  const { status, stdout, stderr } = await importing('PUB_NOMBRES_PJ.zip', archive);
  expect([status, stdout]).toEqual([0, 'Se importó la nómina de personas jurídicas: 2 contribuyentes.\n']);
  expect(stderr).toMatch(/Leyendo: 100 %[\s\S]*línea 4[\s\S]*Guardando: 100 %/);
  expect(await states()).toEqual(['active', 'closed', 'not-listed']);
});

test('adding a RUT then fills in its profile, from the latest year of companies', async () => {
  await importing(
    'actecos.txt',
    activitiesList([
      [OPEN, 110_200, 'VINOS'],
      [CLOSED, 21_001, 'BOSQUES'],
      [OPEN, 473_000, 'COMBUSTIBLES'],
    ]),
  );
  const years = zipOf({
    'a.txt': companiesList(2023, [
      [OPEN, 2, 'UVAS'],
      [CLOSED, 2, 'UVAS'],
    ]),
    'b.txt': companiesList(2024, [
      [OPEN, 6, 'VIÑAS'],
      [1_000_001, 9, 'VIÑAS'],
      [1_000_002, 9, 'VIÑAS', '2024-02-01'],
    ]),
    'c.txt': companiesList(2022, [[OPEN, 13, 'MINAS']]),
  });
  expect((await importing('PUB_EMPRESAS_PJ.zip', years)).stdout).toContain('de 2024: 3 contribuyentes');

  const subject = await user.addSubject(rutFromBody(OPEN));
  expect(subject).toMatchObject({
    name: 'VIÑA ÑIRRE SPA',
    riskSubjectType: 'company',
    segment: 'small',
    activityType: 'VIÑAS',
    startOfActivities: '2015-03-01',
  });
  expect(await (await server.signUp()).addSubject(rutFromBody(CLOSED), { name: 'Mi cliente' })).toMatchObject({
    name: 'Mi cliente',
    segment: null,
    activityType: 'BOSQUES',
    endOfActivities: '2025-06-30',
  });
  expect(await screen(['76.900.101-8', rutFromBody(CLOSED), '76900101-7'])).toMatchObject([
    { input: '76.900.101-8', rut: '76900101-8', subject: { id: subject.id } },
    { subject: null, registry: { name: 'ÁLAMOS "DEL SUR" LTDA', closedOn: '2025-06-30' } },
    { rut: null, message: expect.stringContaining('dígito verificador') },
  ]);
});

test('suppliers and peers are read from the lists', async () => {
  const { db, close } = await connectTo(server);
  expect(Object.fromEntries(await supplierFacts(db, [OPEN, CLOSED, ABSENT]))).toEqual({
    [OPEN]: expect.objectContaining({ endOfActivities: null, activityCodes: [110_200, 473_000] }),
    [CLOSED]: expect.objectContaining({ startOfActivities: '2015-03-01', endOfActivities: '2025-06-30' }),
  });
  expect(await registryState(db)).toMatchObject({
    names: { taxpayers: 2 },
    activities: { taxpayers: 2 },
    companies: { year: 2024 },
  });
  expect(await listedCompany(db, rutFromBody(OPEN))).toMatchObject({ salesBand: 6, activity: 'VIÑAS' });
  const bands = [0, 0, 0, 0, 0, 0, 1, 0, 0, 1, 0, 0, 0, 0];
  expect(await statisticsOf(db, 'companies')).toEqual({
    active: 2,
    closed: 1,
    bySalesBand: bands,
    bySegment: { small: 1, medium: 1 },
    byRegion: { 'XVI REGION DE ÑUBLE': 2 },
    byActivity: { VIÑAS: bands },
  });
  await close();
});

test('the server and the command line agree on a supplier that closed and started again', async () => {
  const [REOPENED, GONE] = [77_100_300, 77_100_400];
  const list = `${NAMES}${namesList([
    [REOPENED, 'LINGUE SPA', '01-03-2015', '31-05-2026'],
    [REOPENED, 'LINGUE SPA', '01-11-2026'],
    [GONE, 'TEPA SPA', '01-03-2015', '31-03-2026'],
  ]).replace(/.*\n/, '')}`;
  await importing('PUB_NOMBRES_PJ.txt', list);
  const rut = rutFromBody(76_900_500);
  const invoices = purchasesCsv([
    { folio: 1, rut: rutFromBody(REOPENED), vat: 19_000 },
    { folio: 2, rut: rutFromBody(GONE), vat: 3800 },
  ]);
  const subject = await user.addSubject(rut);
  await user.upload(purchasesName(rut), invoices);
  const files = [saved(purchasesName(rut), invoices), join(folder, 'PUB_NOMBRES_PJ.txt')];

  const onServer = (await user.evaluate(subject.id)).riskAssessment;
  const onCommandLine = JSON.parse((await server.cli(['assess', ...files, '--json'])).stdout);
  for (const { findings } of [onServer, onCommandLine])
    expect(findings.filter(({ rule }) => rule === 'supplier-not-active')).toMatchObject([{ amount: 3800 }]);
});

test('an unusable file exits 2 and leaves the list in use', async () => {
  const whole = zipOf({ 'n.txt': namesList([[ABSENT, 'NUEVA SPA']]) });
  for (const { status, stderr } of [
    await importing('cortado.zip', whole.subarray(0, whole.length - 30)),
    await importing('vacia.txt', namesList([])),
    await importing('ilegible.txt', namesList([[ABSENT, 'NUEVA SPA'], ...Array(20).fill([OPEN, 'X', 'ayer'])])),
    await importing('ventas.csv', 'Nro;Folio\n1;2\n'),
    await server.cli(['registry', 'import', join(folder, 'no-existe.zip')]),
    await server.cli(['registry']),
  ])
    expect(status, stderr).toBe(2);
  expect(await states()).toEqual(['active', 'closed', 'not-listed']);
});

test('a killed import does no harm, and the next, with the server stopped, replaces the list and clears what it left', async () => {
  const bodies = Array.from({ length: 60_000 }, (_, index) => ABSENT + ((index * 7919) % 60_000));
  const path = saved(
    'nueva.txt',
    namesList(bodies.map((body) => [body, `SOCIEDAD COMERCIAL E INDUSTRIAL ${body} ${'Ñ'.repeat(90)}`])),
  );
  const interrupted = spawnSereno(['registry', 'import', path], server.env);
  await new Promise((resolve) =>
    interrupted.child.stderr.on('data', (text) => /Guardando/.test(text) && resolve(interrupted.signal('SIGKILL'))),
  );
  await eventually(async () => (await server.sql(`select 1 from registry_lists where state = 'loading'`)).length);
  expect(await states()).toEqual(['active', 'closed', 'not-listed']);

  await server.kill('SIGTERM');
  expect((await server.cli(['registry', 'import', path])).stdout).toContain('60.000 contribuyentes');
  await server.restart();
  expect(await states()).toEqual(['not-listed', 'not-listed', 'active']);
  const some = bodies.slice(0, 3000);
  const names = (await screen(some.map(rutFromBody))).map(({ registry }) => registry.name);
  expect(names).toEqual(some.map((body) => `SOCIEDAD COMERCIAL E INDUSTRIAL ${body} ${'Ñ'.repeat(90)}`));
  expect(await server.sql('select state from registry_lists')).toEqual(Array(3).fill({ state: 'current' }));
});
