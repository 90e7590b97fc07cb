import { join } from 'node:path';
import { zipSync } from 'fflate';
import { expect, it } from 'vitest';
import { bytesOf, RUT, SALES_NAME } from '../parsers/reading.ts';
import { F29_TABLE, NAMES_LIST, SALES_SUMMARY, sales } from '../parsers/sii-rows.ts';
import { compactF29Pdf } from '../support/f29-pdf.ts';
import { folderWith } from '../support/folder-with.ts';
import { runSereno } from '../support/sereno-process.ts';

const SALES = sales({}, { type: 61, net: 7000, vat: 1330, total: 8330 }, { net: 'x' });

const inspect = (name: string, content: Parameters<typeof bytesOf>[0], ...options: string[]) =>
  runSereno(['inspect', join(folderWith({ [name]: bytesOf(content) }), name), ...options]);

async function inspectJson(name: string, content: Parameters<typeof bytesOf>[0], ...options: string[]) {
  const { status, stdout } = await inspect(name, content, '--json', ...options);
  expect(status).toBe(0);
  return JSON.parse(stdout);
}

it('gives signed totals, unsigned rows, and problems on standard error too', async () => {
  const { status, stdout, stderr } = await inspect(SALES_NAME, SALES, '--json', '--rows');
  expect([status, stderr]).toEqual([0, expect.stringContaining('línea 4')]);
  const result = JSON.parse(stdout);
  expect(result).toMatchObject({ kind: 'sales', rut: RUT, period: '2026-05', documents: 2, problems: [{ line: 4 }] });
  expect(result.totals).toEqual({ exempt: 0, net: 20_000, vat: 3800, total: 23_800 });
  expect(result.rows[1]).toEqual({
    type: 61,
    rut: '77900100-8',
    name: 'Maderas El Lingue SpA',
    folio: 101,
    date: '2026-05-14',
    exempt: 0,
    net: 7000,
    vat: 1330,
    total: 8330,
  });
});

it('speaks Spanish without --json, and lets no name steer the terminal', async () => {
  const { stdout } = await inspect('ventas.csv', sales({ name: 'A\x1b[2JB' }), '--rows');
  expect(stdout).toMatch(/Registro de ventas.*parece de mayo de 2026.*neto \$27\.000.*A \[2JB/s);
});

it.each([
  ['a summary', SALES_SUMMARY, { kind: 'sales-summary', rut: null, period: null, totals: { vat: 198_360 } }],
  [
    'an F29 table',
    F29_TABLE,
    {
      kind: 'f29',
      returns: [{ period: '2026-05', filedOn: '2026-06-18', codes: { 538: 190_000 } }],
      notFiled: ['2026-04'],
    },
  ],
  [
    'an F29 PDF',
    compactF29Pdf({ rut: RUT, period: '2026-05', folio: 81_000_001, filedOn: '2026-06-18', codes: { 91: 0 } }),
    { kind: 'f29', rut: RUT, returns: [{ codes: { 91: 0 } }] },
  ],
  ['a list of RUTs', ['76.900.101-8', '76900101-3'], { kind: 'rut-list', ruts: [RUT], problems: [{ line: 2 }] }],
  ['a bulk list', NAMES_LIST, { kind: 'registry', documents: 3 }],
  [
    'a ZIP',
    zipSync({ a: bytesOf(F29_TABLE), b: bytesOf('hola') }),
    {
      kind: 'f29',
      files: [
        { file: 'a', ok: true },
        { file: 'b', ok: false },
      ],
    },
  ],
])('tells %s by its content', async (_, content, expected) => {
  expect(await inspectJson('archivo', content)).toMatchObject(expected);
});

it('exits 2 with the cause when there is nothing to read', async () => {
  expect(await inspect('a.csv', '<html>Error</html>', '--json')).toEqual({
    status: 2,
    stdout: '',
    stderr: expect.stringContaining('página web'),
  });
  expect(await runSereno(['inspect', 'no-such-file.csv'])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('no existe'),
  });
  expect(await runSereno(['inspect'])).toMatchObject({ status: 2, stderr: expect.stringContaining('Uso') });
});
