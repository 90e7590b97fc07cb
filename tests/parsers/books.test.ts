import { describe, expect, it } from 'vitest';
import { readFile } from '../../server/tax/intake/index.ts';
import { bytesOf, linesOf, PURCHASES_NAME, RUT, read, refusal, registerOf, rowsOf } from './reading.ts';
import { type Cells, furtherTax, purchases, SALES_SUMMARY, sales } from './sii-rows.ts';

const SALES = `VENTAS_${RUT}_202605.csv`;
const PURCHASES = `COMPRAS_${RUT}_202605.csv`;
const OTHER = '77900100-8';
const THIRD = '76900100-K';

const invoice = (folio: number, amounts = '1000;190;1190', type: number | string = 33) =>
  `${type};${folio};14/05/2026;${OTHER};El Lingue SpA;${amounts}`;
const book = (more: string, ...rows: string[]) => [`Tipo;Folio;Fecha;RUT;Nombre;Neto;IVA;Total${more}`, ...rows];
const folios = async (lines: string[], name = SALES) => rowsOf(await read(lines, name)).map(({ folio }) => folio);

describe('a row that counts nowhere', () => {
  it.each([
    ['Anulado[A]', 'A', ''],
    ['Anulada', 'Sí', 'No'],
    ['Nulo', '1', '0'],
    ['Estado', 'ANULADO', 'Cancelada'],
    ['Estado del documento', 'Nula', 'Anulada con nota de crédito'],
    ['Estado SII', 'Rechazado', 'Aceptado con reparos'],
    ['Estado', 'Borrador', 'Reclamada'],
    ['Observaciones', '** anulada **', 'Reemplaza a la anulada'],
  ])('is marked under «%s» as «%s», and not as «%s»', async (heading, marked, unmarked) => {
    const reading = await read(book(`;${heading}`, `${invoice(1)};${unmarked}`, `${invoice(2)};${marked}`), SALES);
    expect(reading).toMatchObject({ problems: [], notes: [expect.stringMatching(/No se contó 1 fila.*línea 3/)] });
    expect(rowsOf(reading)).toMatchObject([{ folio: 1 }]);
  });

  it('may have the word for a name, and nothing else', async () => {
    const lines = book('', invoice(1), invoice(2).replace('El Lingue SpA', 'ANULADA'), '33;3;;;NULA;;;');
    expect(await read(lines, SALES)).toMatchObject({ documents: 1, problems: [] });
  });

  it.each([
    ['Anulado', 'tal vez'],
    ['Estado', 'A'],
    ['Estado', 'Rechazada'],
  ])('is a problem where «%s» says «%s»', async (heading, mark) => {
    const reading = await read(book(`;${heading}`, `${invoice(1)};${mark}`), SALES);
    expect(reading).toMatchObject({ problems: [{ line: 2 }], content: { unreadableRows: 1 } });
  });

  it.each([52, 50, 801, 'Guía de Despacho Electrónica', 'Nota de Venta', 'Cotización', 'Boleta de Honorarios'])(
    'is of type %s, whether or not the totals include it',
    async (type) => {
      const lines = book('', invoice(1), invoice(2, undefined, type), ';;;;;2000;380;2380', ';;;;;1000;190;1190');
      expect(await read(lines, SALES)).toMatchObject({ documents: 1, problems: [], notes: [expect.any(String)] });
    },
  );

  it("is left out of the SII's own layout and of a summary too", async () => {
    expect((await read(sales({}, { type: 52 }))).documents).toBe(1);
    const summary = await read([...SALES_SUMMARY, 'Guía de Despacho(52);7;0;1000;190;1190']);
    expect(summary).toMatchObject({ documents: 413, problems: [], notes: [expect.stringContaining('guía')] });
  });

  it("is a problem if its type is a program's own", async () => {
    expect(linesOf(await read(book('', invoice(1), invoice(2, undefined, 99)), SALES))).toEqual([3]);
  });
});

describe("a row's amounts", () => {
  it.each([
    ['a blank IVA', '1000;;'],
    ['a blank IVA beside a total equal to the net', '1000;-;1000'],
    ['an IVA of 0 that the total includes', '1000;0;1190'],
    ['an IVA of 0 and no total', '1000;0;'],
    ['a total alone', ';;1190'],
    ['a blank net', ';190;1190'],
    ['an IVA that lost digits', '100000;19;119000'],
    ['an IVA with a digit too many', '1000;1900;1190'],
    ['a total far above its parts', '1000;190;119000'],
    ['an amount that nobody has', '10000000000000;1900000000000;11900000000000'],
  ])('are not used with %s', async (_, amounts) => {
    const reading = await read(book('', invoice(1, amounts), invoice(2)), PURCHASES);
    expect(reading).toMatchObject({ problems: [{ line: 2 }], content: { unreadableRows: 1 } });
    expect(rowsOf(reading)).toMatchObject([{ folio: 2, vat: 190, name: 'El Lingue SpA' }]);
  });

  it('count, with a word, when only an unlisted tax is lacking', async () => {
    const reading = await read(book('', invoice(1, '1000;190;1500')), PURCHASES);
    expect(reading).toMatchObject({ documents: 1, problems: [{ line: 2 }], content: { unreadableRows: 0 } });
    expect(linesOf(await read(book(';Impuesto Específico', invoice(1, '1000;190;1500;310')), PURCHASES))).toEqual([]);
  });

  it.each<[string, Cells[]]>([
    ['IVA that is not recoverable', [{ vat: '', nonRecoverable: 5130 }]],
    ['a fixed asset, repeated', [{ fixedAssetNet: 27_000, fixedAssetVat: 5130 }]],
    ['retained IVA', [{ type: 46, total: 27_000 }]],
    ["last month's balance", [{ total: 50_000 }]],
    ['an exempt invoice with its amount as net', [{ type: 34, vat: '', total: 27_000 }]],
    ['another rate and only some of its other taxes', [{ vat: 4000, total: 131_000, taxCode: 28, tax: 50_000 }]],
    [
      'another rate and a further tax',
      [{ vat: 4000, total: 131_000 }, furtherTax({ folio: 100, taxCode: 28, tax: 100_000 })],
    ],
  ])("are the SII's own with %s", async (_, rows) => {
    expect(await read(purchases(...rows), PURCHASES_NAME)).toMatchObject({ documents: 1, problems: [] });
  });

  it("are checked in the SII's layout as well, unless the SII itself just sent them", async () => {
    const lines = sales({ vat: '' }, {}, { vat: 0 }, { net: 9 });
    expect(await read(lines)).toMatchObject({ documents: 2, content: { unreadableRows: 3 } });
    expect(await readFile(SALES, bytesOf(lines), { fetched: true })).toMatchObject({ documents: 4, problems: [] });
  });

  it('refuse the file if their sum is beyond any taxpayer', async () => {
    const rows = Array.from({ length: 12 }, (_, at) => invoice(at + 1, '9000000000000;0;9000000000000', 34));
    expect((await refusal(book('', ...rows), SALES)).message).toContain('ningún contribuyente');
  });
});

describe('a book that names both parties', () => {
  const both = (...rows: [type: number, issuer: string, receiver: string][]) => [
    'Tipo DTE;Folio;Fecha;RUT Emisor;Razón Social Emisor;RUT Receptor;Razón Social Receptor;Neto;IVA;Total',
    ...rows.map(
      ([type, issuer, receiver]) =>
        `${type};7;14/05/2026;${issuer};De ${issuer};${receiver};De ${receiver};1000;190;1190`,
    ),
  ];
  const counterparties = [OTHER, THIRD].map((rut) => ({ rut, name: `De ${rut}` }));

  it.each([PURCHASES, 'libro.csv'])(
    'has the suppliers as counterparties in %s, also of a factura de compra',
    async (name) => {
      const reading = await read(both([33, OTHER, RUT], [46, RUT, THIRD]), name);
      expect(reading).toMatchObject({ kind: 'purchases', rut: RUT, problems: [] });
      expect(rowsOf(reading)).toMatchObject(counterparties);
    },
  );

  it.each([SALES, 'libro.csv'])('has the customers as counterparties in %s', async (name) => {
    const reading = await read(both([33, RUT, OTHER], [33, RUT, THIRD]), name);
    expect(reading).toMatchObject({ kind: 'sales', rut: RUT, problems: [] });
    expect(rowsOf(reading)).toMatchObject(counterparties);
  });

  it("reports a sale among purchases and somebody else's document", async () => {
    const lines = both([33, OTHER, RUT], [33, THIRD, RUT], [34, THIRD, RUT], [33, RUT, OTHER], [33, OTHER, THIRD]);
    expect(linesOf(await read(lines, PURCHASES))).toEqual([5, 6]);
  });

  it("is refused under another taxpayer's name, or where nothing says whose it is", async () => {
    expect((await refusal(both([33, RUT, OTHER], [33, RUT, THIRD]), 'VENTAS_80001-5_202605.csv')).message).toContain(
      '76.900.101-8',
    );
    expect((await refusal(both([33, RUT, OTHER]), 'libro.csv')).message).toContain('ventas o de compras');
  });
});

describe('headings', () => {
  it("may be the IECV's tags", async () => {
    const reading = await read(
      [
        'TpoDoc,NroDoc,TasaImp,FchDoc,RUTDoc,RznSoc,MntExe,MntNeto,MntIVA,MntIVANoRec,IVAUsoComun,CodImp,MntImp,MntTotal',
        `33,4,19,2026-05-14,${OTHER},El Lingue,50,1000,,90,100,27,100,1340`,
      ],
      `libro ${RUT} 2026-05.csv`,
    );
    expect(reading).toMatchObject({ kind: 'purchases', period: '2026-05', problems: [] });
    expect(rowsOf(reading)).toMatchObject([
      { folio: 4, exempt: 50, nonRecoverableVat: 90, commonUseVat: 100, taxes: [{ code: 27, amount: 100 }] },
    ]);
  });

  it("may be a program's, whose one column of taxes must hold IVA alone", async () => {
    const row = (type: string, amounts: string) => `${type};14/05/2026;CL779001008;El Lingue;${amounts}`;
    const reading = await read(
      [
        'Tipo Documento;Código Tributario;Nº Documento;Fecha Emisión;Rut Cliente;Cliente;Monto Neto Documento;Monto Impuestos Documento;Monto Documento',
        row('Factura de la casa;33;1', '1000;190;1190'),
        row('NOTA CRÉDITO ELECTRÓNICA;;2', '-1000;-190;-1190'),
        row('NOTA DE VENTA;;3', '1000;190;1190'),
        row('FACTURA;33;4', '1000;395;1395'),
      ],
      'informe.csv',
    );
    expect(reading).toMatchObject({ kind: 'sales', problems: [{ line: 5 }] });
    expect(rowsOf(reading)).toMatchObject([
      { type: 33, rut: OTHER, name: 'El Lingue', vat: 190 },
      { type: 61, vat: 190 },
    ]);
  });

  it('may leave the side to a title, or to a short name', async () => {
    expect((await read(['Libro de Compras', ...book('', invoice(1))], 'a.csv')).kind).toBe('purchases');
    expect((await read(book('', invoice(1)), `rv_${RUT}_202605.csv`)).kind).toBe('sales');
  });

  it('are named, known and unknown, when one is lacking', async () => {
    const { message } = await refusal(['Tipo;Folio;Fecha;RUT;Neto;Gravamen;Total'], SALES);
    expect(message).toMatch(/falta «Monto IVA».*reconocidas: «Tipo», «Folio».*No reconocidas: «Gravamen»\./);
  });
});

it('takes imports and exports with no RUT', async () => {
  const lines = purchases({ type: 914, rut: '', folio: '4410025871-5' }, { type: 914, rut: 'US 88-1234', folio: 2 });
  expect(await folios(lines, PURCHASES_NAME)).toEqual([4_410_025_871, 2]);
  expect(registerOf(await read(sales({ type: 110, rut: '' }))).unreadableRows).toBe(0);
});
