import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { zipSync } from 'fflate';
import { expect, it } from 'vitest';
import { readPaths } from '../../server/cli/read-paths.ts';
import { readFile } from '../../server/tax/intake/index.ts';
import { carpetaPdf } from '../support/f29-pdf.ts';
import { folderWith } from '../support/folder-with.ts';
import { bytesOf, PURCHASES_NAME, RUT, SALES_NAME } from './reading.ts';
import { F29_TABLE, NAMES_LIST, purchases, sales } from './sii-rows.ts';

const SALES = bytesOf(sales({}));
const COPY = SALES_NAME.replace('.csv', ' (1).csv');
const OTHERS = 'RCV_VENTA_76900100-K_202605.csv';
const refused = (message: RegExp) => ({ status: 400, message: expect.stringMatching(message) });

it('reads folders and ZIPs, each file once, with no date for a file that gives none', async () => {
  const folder = folderWith({
    [`2026/${SALES_NAME}`]: SALES,
    '.DS_Store': SALES,
    'f29.zip': zipSync({ 'a/tabla.csv': bytesOf(F29_TABLE) }),
  });
  symlinkSync(folder, join(folder, 'bucle'), 'junction');
  const { records, problems } = await readPaths([folder, join(folder, 'f29.zip')]);
  expect(problems).toEqual([]);
  expect(records).toMatchObject({ rut: RUT, parts: [{ kind: 'register' }, { kind: 'filing' }, { kind: 'filing' }] });
  expect(records.parts[0]?.origin).toMatchObject({ name: SALES_NAME, channel: 'file', obtainedOn: null });
});

it('puts the copy that a browser numbered last, and says when it lacks documents', async () => {
  const folder = folderWith({ [SALES_NAME]: bytesOf(sales({ folio: 7 })), [COPY]: SALES });
  for (const paths of [[folder], [join(folder, COPY), join(folder, SALES_NAME)]]) {
    const { records, problems } = await readPaths(paths);
    expect(records.parts.map(({ origin }) => origin.name)).toEqual([SALES_NAME, COPY]);
    expect(problems).toMatchObject([{ message: expect.stringContaining('no trae todos sus documentos') }]);
  }
});

it('reports a stray file in a folder, and refuses one that was named', async () => {
  const folder = folderWith({
    [SALES_NAME]: bytesOf(sales({}, { net: '?' })),
    'notas.txt': bytesOf('Llamar el lunes'),
  });
  expect((await readPaths([folder])).problems).toMatchObject([
    { line: null, message: expect.stringContaining('«notas.txt»') },
    { line: 3 },
  ]);
  await expect(readPaths([join(folder, SALES_NAME), join(folder, 'notas.txt')])).rejects.toMatchObject(
    refused(/notas\.txt/),
  );
});

it.each(['PUB_NOMBRES_PJ.zip', 'nomina.zip'])('keeps from %s only the taxpayer and its suppliers', async (name) => {
  const folder = folderWith({
    [name]: zipSync({ 'lista.txt': bytesOf(NAMES_LIST) }),
    [PURCHASES_NAME]: bytesOf(purchases({})),
  });
  const { records } = await readPaths([folder]);
  expect([...records.suppliers.keys()]).toEqual([77_900_100, 76_900_101]);
  expect(records.suppliers.get(77_900_100)).toMatchObject({ endOfActivities: '2026-03-31' });
  expect(records.profile).toMatchObject({ name: 'VIÑA ÑIRRE LIMITADA', startOfActivities: '2019-02-01' });
});

it('dates what a Carpeta says by the day that it was made', async () => {
  const carpeta = {
    rut: RUT,
    name: 'UNA SPA',
    generatedOn: '2026-06-03',
    startOfActivities: '2020-01-01',
    activity: 'B',
    months: [{ period: '2026-05' }],
  };
  const { records } = await readPaths([folderWith({ 'c.pdf': carpetaPdf(carpeta) })], { read: readFile });
  expect(records.profile.name).toBe('UNA SPA');
  expect(records.parts[0]).toMatchObject({ kind: 'filing', returns: [], origin: { obtainedOn: '2026-06-03' } });
});

it('lets --rut and --period stand in for a renamed file', async () => {
  const folder = folderWith({ 'ventas.csv': SALES });
  await expect(readPaths([folder])).rejects.toMatchObject(refused(/--rut/));
  await expect(readPaths([folder], { rut: RUT })).rejects.toMatchObject(refused(/mayo de 2026.*--period/));
  expect((await readPaths([folder], { rut: '76.900.101-8', period: '2026-05' })).records).toMatchObject({
    rut: RUT,
    parts: [{ period: '2026-05' }],
  });
});

it.each([
  ['an empty folder', {}, {}, /No hay registros/],
  ['several taxpayers', { [SALES_NAME]: SALES, [OTHERS]: SALES }, {}, /76\.900\.100-K.*76\.900\.101-8/],
  ['a contradicting --rut', { [SALES_NAME]: SALES, [OTHERS]: SALES }, { rut: RUT }, /76\.900\.100-K.*76\.900\.101-8/],
  ['a wrong --rut', { [SALES_NAME]: SALES }, { rut: '76900101-3' }, /dígito verificador/],
  ['a wrong --period', { [SALES_NAME]: SALES }, { period: '2026-13' }, /no es un período/],
])('refuses %s', async (_, files, options, message) => {
  await expect(readPaths([folderWith(files)], options)).rejects.toMatchObject(refused(message));
});
