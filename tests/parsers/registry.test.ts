import { gzipSync } from 'node:zlib';
import { Zip, ZipDeflate, zipSync } from 'fflate';
import { describe, expect, it } from 'vitest';
import { checkDigitOf } from '../../lib/domain/rut.ts';
import { ListedFacts, type RegistryBatch, type RegistryOptions, readRegistry } from '../../server/tax/intake/index.ts';
import { workbookOf } from '../support/workbook.ts';
import { bytesOf, read } from './reading.ts';
import { NAMES_LIST } from './sii-rows.ts';

async function batchesOf(bytes: Uint8Array, size = 7, options?: RegistryOptions, name = 'lista') {
  const chunks = Array.from({ length: Math.ceil(bytes.length / size) }, (_, at) =>
    bytes.subarray(at * size, (at + 1) * size),
  );
  const batches: RegistryBatch[] = [];
  for await (const batch of readRegistry(name, chunks, options)) batches.push(batch);
  return batches;
}

const rowsIn = (batches: RegistryBatch[]) => batches.flatMap(({ rows }) => rows as object[]);

/** With sizes after the data, as a ZIP written to a stream has them. */
function streamedZip(name: string, bytes: Uint8Array) {
  const pieces: Uint8Array[] = [];
  const zip = new Zip((_, piece) => pieces.push(piece));
  const member = new ZipDeflate(name);
  zip.add(member);
  member.push(bytes, true);
  zip.end();
  return Buffer.concat(pieces);
}

function changedZip() {
  const zip = Buffer.from(zipSync({ a: [NAMES, { level: 0 }] }));
  zip.write('7', zip.indexOf('31-03-2026') + 9);
  return zip;
}

const NAMES = bytesOf(NAMES_LIST);
const ACTIVITIES = [
  'RUT\tDV\tCODIGO ACTIVIDAD\tDESC. ACTIVIDAD ECONOMICA\tFECHA\tAFECTA A IVA\tCATEGORIA TRIBUTARIA',
  '76900101\t8\t011101\tCULTIVO DE TRIGO\t01-02-2019\tS\t1',
];
const COMPANIES = [
  'Año comercial\tRUT\tDV\tRazón social\tTramo según ventas\tNúmero de trabajadores dependie\tFecha inicio de actividades vige\tFecha término de giro\tFecha primera inscripción de ac\tTipo término de giro\tTipo de contribuyente\tSubtipo de contribuyente\tTramo capital propio positivo\tTramo capital propio negativo\tRubro económico\tSubrubro económico\tActividad económica\tRegión\tProvincia\tComuna\tR_PRESUNTA\tOTROS_REGIMENES',
  '2024\t76900101\t8\tVIÑA ÑIRRE LIMITADA\t6\t12\t2019-02-01\t\t2015-07-09\t\tPERSONA JURIDICA COMERCIAL\tSOC. RESPONSABILIDAD LIMITADA\t4\t\tAGRICULTURA\tCULTIVOS\tCULTIVO DE UVA\tMAULE\tTalca\tTALCA\t\t',
];
const ADDRESSES = [
  'RUT\tDV\tVIGENCIA\tFECHA\tTIPO_DIRECCION\tCALLE\tNUMERO\tBLOQUE\tDEPARTAMENTO\tVILLA_POBLACION\tCIUDAD\tCOMUNA\tREGION',
  '76900101\t8\tS\t2019-02-01\tDOMICILIO\tLOS BOLDOS\t45\t\t\t\tTALCA\tTALCA\tMAULE',
];

describe('a bulk list', () => {
  it.each([
    ['plain', NAMES],
    ['in Latin-1', Buffer.from(NAMES_LIST.join('\r\n'), 'latin1')],
    ['in UTF-16', Buffer.from(`\ufeff${NAMES_LIST.join('\r\n')}`, 'utf16le')],
    ['gzipped', gzipSync(NAMES)],
    [
      'zipped beside its table of subtypes',
      zipSync({ 'SUBTIPOS.txt': bytesOf('COD\tGLOSA\n211\tLTDA'), 'PUB_NOMBRES_PJ.txt': NAMES, '__MACOSX/._a': NAMES }),
    ],
    ['zipped to a stream', streamedZip('PUB_NOMBRES_PJ.txt', NAMES)],
  ])('is read %s, in chunks of any size', async (_, bytes) => {
    for (const size of [1, 7, 10_000])
      expect(rowsIn(await batchesOf(bytes, size))).toEqual([
        {
          body: 77_900_100,
          name: '"EL LINGUE" SPA',
          subtypeCode: 212,
          startOfActivities: '2012-05-03',
          endOfActivities: '2026-03-31',
        },
        {
          body: 76_900_101,
          name: 'VIÑA ÑIRRE LIMITADA',
          subtypeCode: 211,
          startOfActivities: '2019-02-01',
          endOfActivities: null,
        },
        expect.objectContaining({ body: 76_900_100 }),
      ]);
  });

  it('is read from a spreadsheet, and told by its content', async () => {
    const workbook = await workbookOf({ a: NAMES_LIST.map((line) => line.split('\t')) });
    expect(rowsIn(await batchesOf(workbook, 500, {}, 'lista.xlsx'))).toEqual(rowsIn(await batchesOf(NAMES)));
    expect(await read(NAMES, 'cualquiera.txt')).toMatchObject({
      kind: 'registry',
      documents: 3,
      content: { list: 'names' },
    });
  });

  it('has four kinds, which add up to a profile and facts', async () => {
    const members = Object.fromEntries(
      [NAMES_LIST, ACTIVITIES, COMPANIES, ADDRESSES].map((lines, at) => [`${at}.txt`, bytesOf(lines)]),
    );
    const batches = await batchesOf(zipSync(members));
    expect(batches.slice(1)).toMatchObject([
      {
        list: 'activities',
        rows: [{ code: 11_101, description: 'CULTIVO DE TRIGO', since: '2019-02-01', subjectToVat: true }],
      },
      {
        list: 'companies',
        rows: [
          {
            year: 2024,
            salesBand: 6,
            workers: 12,
            startOfActivities: '2015-07-09',
            type: 'PERSONA JURIDICA COMERCIAL',
            sector: 'AGRICULTURA',
            region: 'MAULE',
          },
        ],
      },
      { list: 'addresses', rows: [{ current: true, street: 'LOS BOLDOS 45', commune: 'TALCA' }] },
    ]);
    const facts = new ListedFacts();
    for (const batch of batches) facts.add(batch);
    expect(facts.profileOf(76_900_101)).toMatchObject({
      name: 'VIÑA ÑIRRE LIMITADA',
      segment: 'small',
      activityType: 'CULTIVO DE UVA',
    });
    expect(facts.suppliers().get(77_900_100)).toMatchObject({ endOfActivities: '2026-03-31', activityCodes: null });
  });

  it('comes in bounded batches with true line numbers, all of it or the RUTs asked for', async () => {
    const rows = Array.from(
      { length: 30_000 },
      (_, at) => `${76_000_000 + at}\t${checkDigitOf(76_000_000 + at)}\t211\tPEÑÓN ${at}\t01-02-2019\t`,
    );
    rows[25_000] += 'pronto';
    const bytes = bytesOf([NAMES_LIST[0] ?? '', ...rows]);
    const batches = await batchesOf(zipSync({ 'a.txt': bytes }), 5000);
    expect(rowsIn(batches)).toHaveLength(29_999);
    expect(Math.max(...batches.map((batch) => batch.rows.length))).toBeLessThan(15_000);
    expect(batches.flatMap(({ problems }) => problems)).toMatchObject([{ line: 25_002 }]);
    const some = await batchesOf(bytes, 70_000, { only: new Set([76_000_000, 76_025_000, 76_029_999]) });
    expect(rowsIn(some)).toMatchObject([{ name: 'PEÑÓN 0' }, { name: 'PEÑÓN 29999' }]);
    expect(some.flatMap(({ problems }) => problems)).toMatchObject([{ line: 25_002 }]);
  });

  it('reports a row that was cut short, which would pass a closed company for an open one', async () => {
    const [batch] = await batchesOf(bytesOf([NAMES_LIST[0] ?? '', '77900100\t8\t212\tEL LIN']));
    expect(batch).toMatchObject({ rows: [], problems: [{ line: 2 }] });
  });

  it.each([
    ['a cut gzip', gzipSync(NAMES).subarray(0, 90), 'damaged'],
    ['a cut ZIP', zipSync({ a: NAMES }).subarray(0, 120), 'damaged'],
    ['a ZIP with a changed byte', changedZip(), 'damaged'],
    ['another table', bytesOf('RUT;Nombre\n1-9;A'), 'unknown-kind'],
    ['nothing', new Uint8Array(0), 'unknown-kind'],
  ])('refuses %s', async (_, bytes, code) => {
    await expect(batchesOf(bytes)).rejects.toMatchObject({ code });
  });
});
