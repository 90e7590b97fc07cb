import { describe, expect, it } from 'vitest';
import { PurchaseUse } from '../../server/tax/records/rcv/documents.ts';
import { linesOf, PURCHASES_NAME, RUT, read, refusal, registerOf, rowsOf } from './reading.ts';
import { type Cells, furtherTax, HEADERS, linesFor, NO_AMOUNTS, purchases, sales, tableOf } from './sii-rows.ts';

const saleRows = async (...rows: Cells[]) => {
  const reading = await read(sales(...rows));
  expect(reading.problems).toEqual([]);
  return rowsOf(reading);
};

describe('a register', () => {
  it('gives each sale with its line', async () => {
    const reading = await read(
      sales(
        {},
        { type: 61, referenceType: 33, referenceFolio: 100, exempt: 5, retained: 100, retainedPart: 20, thirdParty: 7 },
      ),
    );
    expect(reading).toMatchObject({
      kind: 'sales',
      rut: RUT,
      period: '2026-05',
      documents: 2,
      problems: [],
      notes: [],
    });
    expect(rowsOf(reading)).toMatchObject([
      {
        line: 2,
        type: 33,
        rut: '77900100-8',
        name: 'Maderas El Lingue SpA',
        folio: 100,
        date: '2026-05-14',
        receivedOn: '2026-05-15',
        net: 27_000,
        vat: 5130,
        total: 32_130,
      },
      { line: 3, type: 61, referenceType: 33, referenceFolio: '100', exempt: 5, retainedVat: 120, thirdPartyVat: 7 },
    ]);
  });

  it('keeps apart the three kinds of IVA on a purchase, and reads its use', async () => {
    const file = purchases(
      { vat: 0, nonRecoverable: 5130, use: 'IVA no Recuperable' },
      { vat: '', commonUse: 5130, use: 'IVA Uso Común' },
      { use: 'Supermercados' },
    );
    expect(rowsOf(await read(file, PURCHASES_NAME))).toMatchObject([
      { vat: 0, nonRecoverableVat: 5130, purchaseUse: PurchaseUse.NoCredit },
      { vat: 0, commonUseVat: 5130, purchaseUse: PurchaseUse.CommonUse },
      { vat: 5130, purchaseUse: PurchaseUse.Supermarket },
    ]);
  });

  it('with only its header is a month known to be empty', async () => {
    expect(await read(HEADERS.sales)).toMatchObject({ documents: 0, problems: [], content: { unreadableRows: 0 } });
  });

  it('reads the detail of boletas, which may name nobody', async () => {
    const reading = await read(
      [
        'Tipo Doc;RUT Receptor;Fecha Docto;Fecha Venc.;Indicador Servicio;Folio;Monto Neto;Monto IVA; Monto Exento;Monto Total',
        '39;66666666-6;02/05/2026;;3;8801;1000;190;0;1190',
        '41;;02/05/2026;;3;12;0;0;700;700',
      ],
      'detalle.csv',
    );
    expect(reading).toMatchObject({ kind: 'receipts', problems: [], likeliestPeriod: '2026-05' });
    expect(rowsOf(reading)).toMatchObject([
      { type: 39, vat: 190 },
      { type: 41, rut: '0-0', exempt: 700 },
    ]);
  });
});

describe('the RUT of a row', () => {
  it.each([
    ['76.900.100-k', '76900100-K'],
    ['76.900.101\u22128', RUT],
    ['\u00a076900101 \u2013 8 ', RUT],
    ['769001018', RUT],
    ['09.000.001-2', '9000001-2'],
    ['80.001-5', '80001-5'],
    ['100.200.300-3', '100200300-3'],
    ['55555555-5', '55555555-5'],
    ['66666666-6', '66666666-6'],
    ['76900101-3', '76900101-3'],
  ])('%j stays, as %s', async (rut, expected) => {
    expect(await saleRows({ rut })).toMatchObject([{ rut: expected }]);
  });

  it.each(['769k00101-8', '76900101', '', '99999999999-1'])('%j is a problem on its line', async (rut) => {
    expect(await read(sales({}, { rut }))).toMatchObject({
      documents: 1,
      problems: [{ line: 3 }],
      content: { unreadableRows: 1 },
    });
  });
});

describe('which rows are documents', () => {
  const tax = furtherTax({ folio: 100, taxCode: 271, tax: 800 });

  it('takes a row with no Nro for a further tax, wherever it was sorted to', async () => {
    const document = { folio: 100, taxCode: 27, tax: 50 };
    expect(await saleRows(document, tax)).toMatchObject([{ net: 27_000, otherTaxes: 850 }]);
    expect(await saleRows(tax, { folio: 7 }, document)).toMatchObject([
      { otherTaxes: 0 },
      { net: 27_000, otherTaxes: 850 },
    ]);
  });

  it('reports a further tax whose document is not there', async () => {
    expect(await read(sales({ folio: 7 }, tax))).toMatchObject({ documents: 1, problems: [{ line: 3 }] });
  });

  it('keeps a whole row whose Nro was erased', async () => {
    expect(await saleRows({}, { number: '' })).toHaveLength(2);
  });

  it('tells folio 5 apart by issuer and by type', async () => {
    expect(await saleRows({ folio: 5 }, { folio: 5, rut: RUT }, { folio: 5, type: 34 })).toHaveLength(3);
  });

  it('counts a repeated row once and reports it; with other amounts the book is partial', async () => {
    const repeated = await read(sales({ folio: 5 }, { folio: 5 }));
    expect(repeated).toMatchObject({
      documents: 1,
      content: { unreadableRows: 0 },
      problems: [{ line: 3, message: expect.stringContaining('línea 2') }],
    });
    expect(await read(sales({ folio: 5 }, { folio: 5, net: 1 }))).toMatchObject({
      documents: 1,
      content: { unreadableRows: 1 },
    });
  });

  it('skips titles, empty rows, a repeated header, totals and a footnote', async () => {
    const [header = '', first = '', second = ''] = sales({}, {});
    const sums = {
      number: '',
      type: '',
      use: '',
      rut: '',
      name: '',
      folio: '',
      date: '',
      receivedOn: '',
      net: 54_000,
      vat: 10_260,
      total: 64_260,
    };
    const [, labelled = '', unlabelled = ''] = sales({ ...sums, name: 'TOTALES' }, sums);
    const reading = await read([
      'Libro de ventas;;',
      '',
      header,
      first,
      ';;;;',
      header,
      second,
      '',
      labelled,
      unlabelled,
      'Fuente: SII',
    ]);
    expect(reading.problems).toEqual([]);
    expect(rowsOf(reading).map(({ line }) => line)).toEqual([4, 7]);
    expect(linesOf(await read([header, first, unlabelled]))).toEqual([3]);
  });

  it('never takes a customer named Total for a totals row', async () => {
    expect(await saleRows({ name: 'TOTAL' })).toHaveLength(1);
    expect(linesOf(await read(sales({ name: 'TOTAL', net: 'x' })))).toEqual([2]);
  });

  it('does not take a total of boletas for a document', async () => {
    const reading = await read(sales({}, { type: 39, rut: '', folio: '', date: '' }));
    expect(reading).toMatchObject({ documents: 1, problems: [{ line: 3 }], content: { unreadableRows: 0 } });
  });

  it('reports a row that a failed download cut short', async () => {
    const whole = sales({}, {}).join('\n');
    for (const end of [whole.lastIndexOf('32130') + 3, whole.lastIndexOf('27000') + 2])
      expect(await read(whole.slice(0, end))).toMatchObject({ documents: 1, problems: [{ line: 3 }] });
  });
});

describe('cells', () => {
  it('accepts empty amounts, dashes, null dates and a credit note of zeros', async () => {
    const rows = await saleRows(
      { exempt: '-', receivedOn: 'null', claimedOn: 'null' },
      { type: 61, net: 0, vat: 0, total: 0 },
      NO_AMOUNTS,
    );
    expect(rows).toMatchObject([{ exempt: 0, receivedOn: null }, { total: 0 }, { net: 0, vat: 0, total: 0 }]);
  });

  it('keeps odd reference folios and long folios', async () => {
    const rows = await saleRows(
      { referenceFolio: '81-82' },
      { referenceFolio: '4410-22-SE26' },
      { folio: 12_345_678_901, referenceFolio: 'OC 4' },
    );
    expect(rows).toMatchObject([
      { referenceFolio: '81-82' },
      { referenceFolio: '4410-22-SE26' },
      { folio: 12_345_678_901, referenceFolio: 'OC 4' },
    ]);
  });

  it.each([
    '27.000',
    '$ 27.000',
    '$27.000.-',
    '27,000',
    '27 000',
    '27.000,00',
    '27,000.00',
    '27000.0',
    'CLP 27.000',
    '="27000"',
    '2.7000E+04',
  ])('reads %s as 27000', async (net) => {
    expect(await saleRows({ net })).toMatchObject([{ net: 27_000 }]);
  });

  it.each([
    ['1,23457E+11', /perdió dígitos/],
    ['27.5', /decimales/],
    ['27.00.0', /no es un número/],
    ['#¡VALOR!', /no es un número/],
    ['9'.repeat(20), /demasiados dígitos/],
  ])('reports %s, and never reads it as 0', async (net, cause) => {
    const reading = await read(sales({}, { net }));
    expect(reading).toMatchObject({
      documents: 1,
      problems: [{ line: 3, message: expect.stringMatching(cause) }],
      content: { unreadableRows: 1 },
    });
  });

  it('does not subtract twice a credit note that was made negative', async () => {
    expect(await saleRows({ type: 61, net: '-27.000', vat: '(5.130)', total: '-$32.130' })).toMatchObject([
      { net: 27_000, vat: 5130, total: 32_130 },
    ]);
  });

  it.each([
    '4-5-2026',
    '4-5-26',
    '04.05.2026',
    '2026-05-04',
    '2026-05-04T23:30:00Z',
    '4-may-26',
    '4 de mayo de 2026',
    '46146',
    '04/05/2026 0:00',
  ])('reads %s as 4 May', async (date) => {
    expect(await saleRows({ date })).toMatchObject([{ date: '2026-05-04' }]);
  });

  it('reports a day that does not exist', async () => {
    expect(linesOf(await read(sales({}, { date: '31/04/2026' }, { date: '05/14/2026' })))).toEqual([3, 4]);
  });

  it.each([
    [['05/04/2026', '05/14/2026'], 3],
    [['05/04/2026', '05/06/2026', '05/11/2026'], 3],
  ])('refuses dates that can only be month first: %j', async (dates, line) => {
    const file = sales(...dates.map((date) => ({ date, receivedOn: '' })));
    expect((await refusal(file)).message).toMatch(new RegExp(`mes primero.*línea ${line}`));
  });

  it('gives one row each to names with quotes and separators', async () => {
    const names = [
      '"EL ROBLE" LTDA',
      '"SIN CERRAR',
      'TUBOS 3/4"',
      '"A;B"',
      'UNO; DOS',
      '"CON ""COMILLAS"""',
      '"DOS\nLÍNEAS"',
      'ÚLTIMA',
    ];
    const rows = await saleRows(...names.map((name) => ({ name })));
    expect(rows.map(({ name }) => name)).toEqual([
      '"EL ROBLE" LTDA',
      '"SIN CERRAR',
      'TUBOS 3/4"',
      'A;B',
      'UNO;DOS',
      'CON "COMILLAS"',
      'DOS LÍNEAS',
      'ÚLTIMA',
    ]);
    expect(rows.at(-1)).toMatchObject({ line: 10, folio: 107, net: 27_000 });
  });

  it('leaves no control character in a name', async () => {
    expect(await saleRows({ name: 'A\0B\x1b\0' })).toMatchObject([{ name: 'A B' }]);
  });

  it.each(['=HYPERLINK("http://x","y")', '<img onerror=alert(1)>'])('keeps %s as text', async (name) => {
    expect(await saleRows({ name })).toMatchObject([{ name }]);
  });
});

describe('a factura de compra among purchases', () => {
  const invoice = { type: 46, net: 100_000, vat: 19_000 };

  it.each<[string, Cells[], number]>([
    ['code 15', [{ total: 100_000, taxCode: 15, tax: 19_000 }], 19_000],
    ['a partial code beside IVA No Retenido', [{ total: 111_000, taxCode: 33, tax: 8000, notRetained: 11_000 }], 8000],
    ['a further row', [{ total: 100_000 }, furtherTax({ folio: 100, taxCode: 15, tax: 19_000 })], 19_000],
    ['IVA No Retenido alone', [{ total: 111_000, notRetained: 11_000 }], 8000],
    ['its total alone', [{ total: 100_000 }], 19_000],
    ['nothing, when the seller was paid the IVA', [{ total: 119_000 }], 0],
  ])('has its retention from %s', async (_, rows, retainedVat) => {
    const reading = await read(
      purchases(...rows.map((row, at) => ({ ...(at === 0 ? invoice : { type: 46 }), ...row }))),
      PURCHASES_NAME,
    );
    expect(rowsOf(reading)).toMatchObject([{ type: 46, rut: '77900100-8', vat: 19_000, retainedVat, otherTaxes: 0 }]);
  });

  it('is not retained twice on the side of the seller', async () => {
    expect(await saleRows({ ...invoice, retained: 19_000, taxCode: 15, tax: 19_000 })).toMatchObject([
      { retainedVat: 19_000, otherTaxes: 0 },
    ]);
  });
});

describe('columns', () => {
  const without = (...headings: string[]) => {
    const table = tableOf('sales', [{}]);
    return table.map((cells) => cells.filter((_, column) => !headings.includes(table[0]?.[column] ?? '')).join(';'));
  };

  it('needs only seven', async () => {
    const reading = await read([
      'monto total;MONTO IVA;Monto Neto;Fecha Docto;Folio;RUT;Tipo Doc',
      '119;19;100;4/5/2026;9;77900100-8;33',
    ]);
    expect(rowsOf(reading)).toMatchObject([{ type: 33, folio: 9, net: 100, vat: 19, total: 119 }]);
  });

  it('names the one that is missing', async () => {
    expect((await refusal(without('Monto IVA'))).message).toContain('«Monto IVA»');
  });

  it.each([
    [`RCV_VENTA_${RUT}_202605_33.csv`, 33],
    [`RCV_VENTA_${RUT}_202605_61 (1).csv`, 61],
    ['ventas_34.csv', 34],
  ])('takes the type from the name %s', async (name, type) => {
    const reading = await read(without('Tipo Doc'), name);
    expect(registerOf(reading).onlyType).toBe(type);
    expect(rowsOf(reading)).toMatchObject([{ type }]);
  });

  it('asks for the type when neither a column nor the name gives it', async () => {
    expect((await refusal(without('Tipo Doc'))).message).toContain('Tipo Doc');
  });
});

describe('the state of purchases', () => {
  const named = (state: string) => `RCV_COMPRA_${state}_${RUT}_202605.csv`;
  const OTHER_STATES = ['purchases-pending', 'purchases-claimed', 'purchases-excluded'] as const;

  it.each(['purchases', ...OTHER_STATES] as const)('is %s by its columns when the file was renamed', async (book) => {
    expect(await read(linesFor(book, [{}]), 'compras.csv')).toMatchObject({
      kind: 'purchases',
      problems: [],
      content: { book },
    });
  });

  it.each([
    ['PENDIENTE', 'purchases-pending'],
    ['RECLAMADO', 'purchases-claimed'],
    ['NO_INCLUIR', 'purchases-excluded'],
  ])('is never REGISTRO under the name %s', async (state, book) => {
    expect(await read(purchases({}), named(state))).toMatchObject({ rut: RUT, period: '2026-05', content: { book } });
  });

  it.each(OTHER_STATES)('is %s, with a word, under the name REGISTRO', async (book) => {
    const file = linesFor(book, [{ use: book === 'purchases-excluded' ? 'No Corresp. Incluir' : 'Del Giro' }]);
    expect(await read(file, named('REGISTRO'))).toMatchObject({ content: { book }, problems: [{ line: 1 }] });
  });

  it('is REGISTRO for a pruned file, and says so when nothing names it', async () => {
    const pruned = [
      'Tipo Doc;RUT Proveedor;Folio;Fecha Docto;Monto Neto;Monto IVA Recuperable;Monto Total',
      '33;77900100-8;9;04/05/2026;100;19;119',
    ];
    expect(await read(pruned, named('REGISTRO'))).toMatchObject({
      content: { book: 'purchases' },
      problems: [],
      notes: [],
    });
    expect(await read(pruned, 'compras.csv')).toMatchObject({
      content: { book: 'purchases' },
      notes: [expect.stringContaining('Registro')],
    });
  });

  it('stays REGISTRO when the analyst adds a remark to the name', async () => {
    const name = named('REGISTRO').replace('.csv', ' pendiente de revisar.csv');
    expect(registerOf(await read(purchases({}), name)).book).toBe('purchases');
  });

  it('gives way to the columns when the name says sales', async () => {
    expect(await read(purchases({}))).toMatchObject({ kind: 'purchases', problems: [{ line: 1 }] });
  });
});
