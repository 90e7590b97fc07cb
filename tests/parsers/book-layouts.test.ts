import { describe, expect, it } from 'vitest';
import { EVERY_ROW } from '../../lib/domain/layouts.ts';
import { readPaths } from '../../server/cli/read-paths.ts';
import { readFile } from '../../server/tax/intake/index.ts';
import { previewLayout } from '../../server/tax/intake/teaching.ts';
import { folderWith } from '../support/folder-with.ts';
import { workbookOf } from '../support/workbook.ts';
import { bytesOf, linesOf, PURCHASES_NAME, RUT, read, refusal, rowsOf } from './reading.ts';
import { purchases, sales } from './sii-rows.ts';

const BOOK = `compras_${RUT}_202605.csv`;
const UNSIDED = `libro ${RUT} 2026-05.csv`;
const COLUMNS = 'Folio;Fecha;RUT;Razón Social;Neto;IVA;Total';
const TYPED = `Tipo;${COLUMNS}`;
const row = (lead: string | number, date = '14/05/2026') => `${lead};${date};77900100-8;Lingue SpA;1000;190;1190`;

async function cleanRows(lines: string[], name = BOOK) {
  const reading = await read(lines, name);
  expect(reading.problems).toEqual([]);
  return rowsOf(reading);
}

describe('a book in sections', () => {
  it.each([
    'Notas Crédito',
    '*** NOTAS DE CRÉDITO ***',
    '--- Notas de crédito ---',
    'Notas de crédito de mayo de 2026',
    'Notas de crédito (33)',
    'Notas de crédito (2 documentos)',
    'Notas de crédito;Total;1',
    'Tipo de documento:;60;Nota de crédito',
  ])('has credit notes under «%s»', async (title) => {
    expect(await cleanRows(['Facturas', COLUMNS, row(1), title, row(2)])).toMatchObject([{ type: 30 }, { type: 60 }]);
  });

  it("keeps its type past a page's titles and a remark on credit notes", async () => {
    const page = ['Viña Ñirre SpA', 'Libro de Compras;Hoja 1'];
    const lines = [...page, COLUMNS, 'Facturas', row(1), '* Notas de crédito se restan del total', ...page, row(2)];
    expect(await cleanRows(lines)).toMatchObject([{ type: 30 }, { type: 30 }]);
  });

  it('gives no type to the rows under a title that it does not know', async () => {
    expect(linesOf(await read([COLUMNS, 'Facturas', row(1), '*** DEVOLUCIONES ***', row(2)], BOOK))).toEqual([5]);
  });

  it('may sum each one with no label', async () => {
    const sum = ';;;;1000;190;1190';
    expect(await cleanRows([COLUMNS, 'DTE 33', row(1), sum, 'DTE 61', row(2), sum])).toHaveLength(2);
  });
});

describe("a book's title", () => {
  const titled = ['Viña Ñirre SpA;RUT: 76.900.101-8', 'Libro de Ventas de mayo de 2026', TYPED, row('33;1')];

  it('gives its taxpayer, side and month', async () => {
    expect(await read(titled, 'export.csv')).toMatchObject({ rut: RUT, kind: 'sales', period: '2026-05' });
  });

  it("is not overruled by the file's name", async () => {
    expect(await read(titled, BOOK)).toMatchObject({ kind: 'sales', problems: [{ line: 3 }] });
    expect((await refusal(titled, 'ventas_77900100-8_202605.csv')).message).toContain('76.900.101-8');
  });
});

describe("a book's own sums", () => {
  const SUMMARY = ['Tipo Documento;Cantidad;Neto;IVA;Total', 'Factura Electrónica;1;1000;190;1190'];

  it('may stand above or below its documents', async () => {
    for (const lines of [
      [...SUMMARY, TYPED, row('33;1')],
      [TYPED, row('33;1'), 'RESUMEN', ...SUMMARY],
    ])
      expect(await cleanRows(lines)).toMatchObject([{ folio: 1 }]);
  });

  it('hide no document that follows them', async () => {
    const lines = [TYPED, row('33;1'), ...SUMMARY, '33;2;20260514;779001008;Lingue;1000;190;1190', row('33;x')];
    expect(await read(lines, BOOK)).toMatchObject({ documents: 2, problems: [{ line: 6 }] });
  });

  it('are not a spoiled row of a company called Total', async () => {
    expect(linesOf(await read([TYPED, '33;2;ayer;sin rut;Total Aseo SpA;1000;190;1190'], BOOK))).toEqual([2]);
  });

  it('show that rows are missing, unless they are of the year', async () => {
    const total = (label: string) => read([TYPED, row('33;1'), `${label};;;;;5000;950;5950`], BOOK);
    expect(await total('Total')).toMatchObject({ problems: [{ line: 3 }], content: { unreadableRows: 1 } });
    expect(linesOf(await total('Total acumulado'))).toEqual([]);
  });
});

describe("a book's columns", () => {
  const REST = 'Fecha;RUT;Nombre;Neto;IVA;Total';

  it.each([
    ['Nro;Tipo;Documento', 51],
    ['Folio;Tipo;N° Documento', 1],
  ])('have the folio in the last of «%s», as the first counts from %i', async (headings, from) => {
    const lines = [`${headings};${REST}`, row(`${from};33;9000`), row(`${from + 1};33;17`)];
    expect(await cleanRows(lines)).toMatchObject([{ folio: 9000 }, { folio: 17 }]);
  });

  it.each([
    [`Tipo;Documento;${COLUMNS}`, row('Del Giro;FAC-EL;7')],
    [`Tipo Documento;Cantidad;Número;${REST}`, row('33;3;7')],
    [`% IVA;${TYPED}`, row('19;33;7')],
    [`Estado;Retención;Pagado;${TYPED}`, row('Pagada;0;1190;33;7')],
    [TYPED, '33;7;14/05/2026;77900100-8;Lingue;1.001;190,19;1.191,19'],
  ])('are told under «%s»', async (...lines) => {
    expect(await cleanRows(lines)).toMatchObject([{ type: 33, folio: 7, vat: 190 }]);
  });

  it('are not rounded where Excel took thousands for decimals', async () => {
    expect(linesOf(await read([TYPED, '33;7;14/05/2026;77900100-8;Lingue;27;5.13;32.13'], BOOK))).toEqual([2]);
  });

  it("give the customer none of the taxpayer's own name", async () => {
    const lines = ['Tipo;Folio;Fecha;RUT Cliente;Razón Social Emisor;Neto;IVA;Total', row('33;7')];
    expect(await cleanRows(lines, UNSIDED)).toMatchObject([{ name: '' }]);
  });

  it.each([
    [`ventas y boletas ${RUT}.csv`, TYPED, 'sales'],
    [UNSIDED, TYPED.replace('RUT', 'RUT Receptor'), 'sales'],
    ['DTE recibidos.csv', TYPED, 'purchases'],
  ])('make no boletas of the invoices in «%s»', async (name, header, kind) => {
    expect(await read([header, row('33;7')], name)).toMatchObject({ kind, documents: 1 });
  });

  it('count no sale as a purchase where one says which each row is', async () => {
    const lines = [`Operación;${TYPED}`, row('Compra;33;1'), row('Venta;33;2')];
    expect(await read(lines, BOOK)).toMatchObject({ documents: 1, problems: [{ line: 3 }] });
  });

  it('are still told with one spoiled folio, or with no rows', async () => {
    const header = `Documento;Número;${REST}`;
    expect(linesOf(await read([header, row('FAC-EL;#N/A'), row('FAC-EL;5,120'), row('FAC-EL;77')], BOOK))).toEqual([2]);
    expect(await cleanRows([header, 'Sin movimiento'])).toEqual([]);
  });
});

describe('a file with both books', () => {
  const headed = (party: string) => TYPED.replace('RUT', `RUT ${party}`);
  const BOTH = { kind: 'purchases', documents: 1, problems: [], other: { kind: 'sales', documents: 1, problems: [] } };

  it.each([
    ["the SII's headings", [...purchases({}), ...sales({})]],
    ['a title', [TYPED, row('33;1'), 'Viña Ñirre - Libro de Ventas;Mayo', TYPED, row('33;2')]],
    ['a decorated title', [TYPED, row('33;1'), '** VENTAS **', TYPED, row('33;2')]],
    ['its own headings', [headed('Proveedor'), row('33;1'), headed('Cliente'), row('33;2')]],
  ])('gives each, where the second starts with %s', async (_, lines) => {
    const reading = await read(lines, BOOK);
    expect(reading).toMatchObject(BOTH);
    expect(rowsOf(reading.other)).toMatchObject([{ line: lines.length }]);
  });

  it("gives both the taxpayer and the month of the first's title", async () => {
    const lines = [`Libro de Compras;RUT ${RUT};Mayo 2026`, TYPED, row('33;1'), 'VENTAS', TYPED, row('33;2')];
    expect((await read(lines, 'export.csv')).other).toMatchObject({ rut: RUT, period: '2026-05' });
  });

  it('gives each from its own sheet', async () => {
    const sheet = (folio: number) => [TYPED, row(`33;${folio}`)].map((line) => line.split(';'));
    expect(await read(await workbookOf({ Compras: sheet(1), Ventas: sheet(2) }), UNSIDED)).toMatchObject(BOTH);
  });

  it("is assessed with both, in its name's month", async () => {
    const { records } = await readPaths([folderWith({ [PURCHASES_NAME]: bytesOf([...purchases({}), ...sales({})]) })]);
    expect(records.parts).toMatchObject(['purchases', 'sales'].map((book) => ({ book, period: '2026-05' })));
  });

  it.each([
    ['is of another month', [row('33;2', '14/06/2026')], 0],
    ['is empty', [], 0],
    ['is followed by more of the first', [row('33;2'), 'COMPRAS', TYPED, row('33;3')], 1],
  ])('leaves the second, and says so, if it %s', async (_, rest, unreadableRows) => {
    const reading = await read([TYPED, row('33;1'), 'VENTAS', TYPED, ...rest], BOOK);
    expect(reading).toMatchObject({ documents: 1, content: { unreadableRows } });
    expect(reading.other).toBeUndefined();
    expect(reading.problems[0]).toMatchObject({ line: 3, message: expect.stringContaining('libro de ventas') });
  });
});

describe('a taught layout with no column of types', () => {
  const HEADER = 'Corr;Día;Quién;Glosa;Base;Impto;Suma';
  const columns = { folio: 0, date: 1, rut: 2, net: 4, vat: 5, total: 6 };
  const layoutWith = (types: Record<string, number>) => ({
    headings: HEADER.split(';'),
    side: 'purchases' as const,
    columns,
    types: Object.entries(types).map(([code, type]) => ({ code, type })),
  });
  const preview = (lines: string[], types = {}) => previewLayout('mayo.csv', bytesOf(lines), [layoutWith(types)]);

  it('learns the titles of its sections', async () => {
    const lines = ['Insumos', HEADER, row(1), row(2), 'Devoluciones', row(3)];
    expect((await preview(lines)).codes).toEqual([
      { code: 'INSUMOS', rows: 2, type: null },
      { code: 'DEVOLUCIONES', rows: 1, type: null },
    ]);
    expect(await preview(lines, { INSUMOS: 33, DEVOLUCIONES: 61 })).toMatchObject({
      refusal: null,
      reading: { documents: 3, problems: [], totals: expect.stringContaining('IVA $190') },
    });
  });

  it('learns the one type of all its rows, and does not give it to a file of credit notes', async () => {
    const lines = ['Viña Ñirre SpA', HEADER, row(1), row(2)];
    expect((await preview(lines)).codes).toEqual([{ code: EVERY_ROW, rows: 2, type: null }]);
    const named = (name: string) => readFile(name, bytesOf(lines), { layouts: [layoutWith({ [EVERY_ROW]: 33 })] });
    expect(await named('mayo.csv')).toMatchObject({ documents: 2, problems: [] });
    expect(await named('notas de crédito.csv')).toMatchObject({ ok: false, code: 'ambiguous' });
  });
});
