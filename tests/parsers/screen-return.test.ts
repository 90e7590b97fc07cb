import { expect, test } from 'vitest';
import { periodOnScreen } from '../../lib/domain/screen-rows.ts';
import { readIntendedReturn } from '../../server/tax/intake/intended-return.ts';
import { readFile } from '../../server/tax/intake/read-file.ts';

/** Boxes are parted by `|`, and a field starts with `=`. */
const screen = (...rows: string[]) =>
  rows.map((row) => row.split('|').map((box) => ({ text: box.replace(/^=/, ''), isField: box.startsWith('=') })));

const read = (...rows: string[]) => readIntendedReturn(screen(...rows), { rut: '76900101-8', period: '2026-11' });

const TOTALS = ['538|=190.000', '89|=190.000', '91|=190.000'];

test.each([
  ['after a line number that is a code too', ['48|Facturas|503|=111|502|=190.000|+', ...TOTALS]],
  ['with empty cells around it', ['|503|111|502||190.000|', ...TOTALS]],
  ['named in its label', ['Cantidad [503]|111|Facturas (cód. 502)|$ 190.000', ...TOTALS]],
  ['before a label that mentions another', ['503|=111', '502|Facturas, sin las del código 111|190.000', ...TOTALS]],
  ['in lines of plain text', ['503 111', '502 Facturas $190.000', '538 190.000', '89 190.000', '91 190.000']],
])('a code is read %s', async (_, rows) => {
  expect(await read(...rows)).toEqual({
    codes: { 503: 111, 502: 190_000, 538: 190_000, 89: 190_000, 91: 190_000 },
    problems: [],
  });
});

test.each([
  ['a total not yet typed', ['502|=190.000', '538|=', '91|='], /código 538 se leyó como \$0/],
  ['a line that was missed', ['502|=100.000', ...TOTALS], /código 538/],
  ['a retention that its total leaves out', ['502|=190.000', '151|=15.000', ...TOTALS], /código 91/],
  ['no total to pay', ['502|=190.000', '538|=190.000'], /no se ve el código 91/],
  ['a value that is no amount', ['502|=19o.000', ...TOTALS], /19o\.000/],
  ['two forms', ['502|=190.000', '502|=5.000', ...TOTALS], /dos veces/],
  ['nothing typed', ['502|=', '538|=', '91|='], /ningún código/],
])('a form with %s is not compared', async (_, rows, cause) => {
  expect((await read(...rows)).refusal).toMatch(cause);
});

test.each([
  [['Período tributario|Octubre de 2026'], '2026-10'],
  [['Fecha 05/12/2026', 'PERIODO|[15]|202611'], '2026-11'],
  [['Período|RUT', '11 / 2026|76.900.101-8'], '2026-11'],
  [['Período|Mes|=Marzo|Año|=2026'], '2026-03'],
  [['Remanente del período anterior|octubre 2026', 'Vence el 20/12/2026'], null],
])('the month of %j is %s', (rows, period) => {
  expect(periodOnScreen(screen(...rows))).toBe(period);
});

test('a page past the limit is too large, and not an error page', async () => {
  const page = Buffer.alloc(22 * 2 ** 20, '<table><tr><td>1');
  expect(await readFile('informe.xls', page)).toMatchObject({ code: 'too-large' });
});
