import { gzipSync } from 'node:zlib';
import { unzipSync, zipSync } from 'fflate';
import { describe, expect, it } from 'vitest';
import { UPLOAD_LIMITS } from '../../lib/domain/upload-limits.ts';
import { unpack } from '../../server/tax/intake/index.ts';
import { workbookOf } from '../support/workbook.ts';
import { bytesOf, read, refusal, rowsOf, SALES_NAME } from './reading.ts';
import { sales, tableOf } from './sii-rows.ts';

const CSV = bytesOf(sales({}));
async function leavesOf(unpacked) {
  const leaves = [];
  for await (const leaf of unpacked) leaves.push(leaf);
  return leaves;
}

const outcomes = async (name: string, bytes: Uint8Array) =>
  (await leavesOf(await unpack(name, bytes))).map((leaf) => (leaf.ok ? leaf.name : `${leaf.name}: ${leaf.code}`));

/** Overwrites a field of every entry in a ZIP's directory. */
function withDirectoryField(zip: Uint8Array, offset: number, value: number) {
  const bytes = Buffer.from(zip);
  for (let at = bytes.indexOf('PK\x01\x02'); at >= 0; at = bytes.indexOf('PK\x01\x02', at + 4))
    bytes.writeUInt32LE(value, at + offset);
  return bytes;
}
const [FLAGS, CRC, SIZE] = [8, 16, 24];

describe('unpacking', () => {
  it('opens a gzip', async () => {
    expect(await leavesOf(await unpack('a.csv.gz', gzipSync(CSV)))).toEqual([
      { ok: true, name: 'a.csv', bytes: CSV, entry: [], modifiedOn: null },
    ]);
    expect(await read(gzipSync(CSV), `${SALES_NAME}.gz`)).toMatchObject({ documents: 1, period: '2026-05' });
  });

  it('opens folders and inner archives, skips system files, and puts a copy after its original', async () => {
    const zip = zipSync({
      'año/a (10).csv': CSV,
      'año/a (2).csv': CSV,
      'año/a.csv': CSV,
      'año/.DS_Store': CSV,
      'año/~$b.xlsx': CSV,
      'año/Thumbs.db': CSV,
      '__MACOSX/año/a.csv': CSV,
      'b.xlsx': await workbookOf({ a: [['x']] }),
      'c.zip': zipSync({ 'd.csv.gz': gzipSync(CSV), 'e.csv': [CSV, { level: 0 }] }),
    });
    expect(await outcomes('todo.zip', zip)).toEqual([
      'año/a.csv',
      'año/a (2).csv',
      'año/a (10).csv',
      'b.xlsx',
      'c.zip/d.csv',
      'c.zip/e.csv',
    ]);
    const leaves = await unpack('todo.zip', zip);
    expect([leaves.archive, leaves.count, (await leavesOf(leaves)).length, leaves.count]).toEqual([true, 5, 6, 6]);
  });

  it('goes on past a member that is damaged', async () => {
    expect(await outcomes('t.zip', zipSync({ 'a.gz': gzipSync(CSV).subarray(0, 40), b: CSV }))).toEqual([
      'a.gz: damaged',
      'b',
    ]);
  });

  it('reads names in the DOS page, in unmarked UTF-8, with backslashes, and that lead out of the folder', async () => {
    const zip = Buffer.from(zipSync({ 'a?o.csv': CSV, 'b??.csv': CSV, 'c\\d.csv': CSV, '../e.csv': CSV }));
    const named = zip.toString('latin1').replaceAll('a?o.csv', 'a\xa4o.csv').replaceAll('b??.csv', 'b\xc3\xb1.csv');
    expect(await outcomes('t.zip', Buffer.from(named, 'latin1'))).toEqual(['../e.csv', 'año.csv', 'bñ.csv', 'c/d.csv']);
  });

  const zip = zipSync({ a: CSV });
  const nested = Array.from({ length: 6 }).reduce<Uint8Array>((inner) => gzipSync(inner), CSV);
  const crowded = Buffer.from(zip);
  crowded.writeUInt16LE(UPLOAD_LIMITS.archiveEntries + 1, crowded.length - 12);

  it.each([
    ['cut short', zip.subarray(0, 100), 't.zip: damaged'],
    ['empty', zipSync({ '.DS_Store': CSV }), 't.zip: empty'],
    ['with a password', withDirectoryField(zip, FLAGS, 0x80001), 'a: unsupported'],
    ['whose bytes changed', withDirectoryField(zip, CRC, 1), 'a: damaged'],
    ['that understates its size', withDirectoryField(zip, SIZE, 10), 'a: damaged'],
    ['with a member too large', withDirectoryField(zip, SIZE, UPLOAD_LIMITS.unpackedFileBytes + 1), 't.zip: too-large'],
    [
      'too large in all',
      withDirectoryField(zipSync({ a: CSV, b: CSV, c: CSV }), SIZE, UPLOAD_LIMITS.unpackedFileBytes),
      't.zip: too-large',
    ],
    ['with too many entries', crowded, 't.zip: too-large'],
    ['nested without end', nested, 't.zip: too-large'],
  ])('refuses an archive %s', async (_, bytes, outcome) => {
    expect(await outcomes('t.zip', bytes)).toEqual([outcome]);
  });
});

describe('a spreadsheet', () => {
  const table = tableOf('sales', [{}, { date: '04/05/2026' }]);

  it('numbers problems by its rows, and names a sheet that was left unread', async () => {
    const rows = [[null], ['Ventas'], ...tableOf('sales', [{}, { net: 'x' }])];
    const reading = await read(await workbookOf({ Portada: [['Informe']], Mayo: rows, Junio: table }), 'v.xlsx');
    expect(reading.problems).toMatchObject([{ message: expect.stringContaining('«Junio»') }, { line: 5 }]);
  });

  it('undoes the dates that an English Excel swapped', async () => {
    const rows = table.map((cells) => cells.map((cell) => (cell === '04/05/2026' ? new Date('2026-04-05') : cell)));
    expect(rowsOf(await read(await workbookOf({ a: rows }))).map(({ date }) => date)).toEqual([
      '2026-05-14',
      '2026-05-04',
    ]);
  });

  it('is read when Excel left each line in one cell, as is the CSV saved from it', async () => {
    const lines = sales({}, { name: 'Soto, Díaz y Cía.' });
    const clean = rowsOf(await read(lines));
    expect(rowsOf(await read(await workbookOf({ a: lines.map((line) => line.split(',')) })))).toEqual(clean);
    expect(rowsOf(await read(lines.map((line) => `"${line}"`)))).toEqual(clean);
  });

  it('is refused if its cells spell out one long text without end', async () => {
    const members = unzipSync(await workbookOf({ a: Array.from({ length: 3000 }, () => ['repetido']) }));
    const texts = 'xl/sharedStrings.xml';
    members[texts] = bytesOf(Buffer.from(members[texts]).toString().replace('repetido', 'x'.repeat(30_000)));
    expect(await refusal(zipSync(members))).toMatchObject({
      code: 'too-large',
      message: expect.stringContaining('demasiado texto'),
    });
  });

  it('is refused if one far cell would make it enormous', async () => {
    const members = unzipSync(await workbookOf({ a: [['x']] }));
    const sheet = 'xl/worksheets/sheet1.xml';
    members[sheet] = bytesOf(
      Buffer.from(members[sheet] ?? '')
        .toString()
        .replace('r="A1"', 'r="XFD1048576"'),
    );
    expect(await refusal(zipSync(members))).toMatchObject({ code: 'too-large' });
  });
});

describe('a file of another kind', () => {
  it.each([
    ['an error page', '\n<!DOCTYPE html><html><title>Sesión expirada</title>', /página web.*Sesión expirada/],
    ['an empty file', '', /vacío/],
    ['blank lines', '\ufeff \r\n\r\n', /vacío/],
    ['a JSON error', '{"respEstado":{"codRespuesta":2}}', /JSON/],
    ['an old .xls', Buffer.from('d0cf11e0a1b11ae1', 'hex'), /\.xls/],
    ['a photo', Buffer.from('ffd8ffe000104a46', 'hex'), /imagen/],
    ['a Word file', zipSync({ '[Content_Types].xml': CSV }), /no es una planilla/],
    [
      'a bank statement',
      'Fecha;Glosa;Cargo\n04/05/2026;Compra;100',
      /Columnas reconocidas: «Fecha»\. No reconocidas: «Glosa», «Cargo»/,
    ],
    ['a long log', Buffer.alloc(30_000_000, 'Día;Aviso\n', 'latin1'), /No reconocidas: «Día», «Aviso»/],
    ['one endless line', 'a'.repeat(UPLOAD_LIMITS.lineBytes + 1), /más de 64 kB/],
    ['endless empty lines', sales({}).join('\n') + '\n'.repeat(UPLOAD_LIMITS.tableLines), /más de 3\.000\.000 líneas/],
    ['endless nonsense', `${sales().join('')}${'\nx'.repeat(100_001)}`, /más de 100\.000 filas con problemas.*línea 2/],
    ['an endless row', sales({ name: 'a'.repeat(UPLOAD_LIMITS.lineBytes) }), /la 2\) de más de 64 kB/],
  ])('says what %s seems to be', async (_, input, message) => {
    const refused = await refusal(input);
    expect(refused.message).toMatch(message);
    expect(refused.message).toContain(SALES_NAME);
  });
});
