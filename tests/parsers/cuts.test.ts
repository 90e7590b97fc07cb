import { gzipSync } from 'node:zlib';
import { writeOds } from 'hucre';
import { expect, test } from 'vitest';
import { readFile } from '../../server/tax/intake/index.ts';
import { filesOf } from '../../server/tax/records/kinds.ts';
import { carpetaPdf, compactF29Pdf } from '../support/f29-pdf.ts';
import { feePage, feeRows, girosText, payrollCsv } from '../support/withholding-files.ts';
import { workbookOf } from '../support/workbook.ts';
import { PURCHASES_NAME, RUT, SALES_NAME } from './reading.ts';
import { F29_TABLE, furtherTax, purchases, SALES_SUMMARY, sales, tableOf } from './sii-rows.ts';

const lines = (rows: string[]) => `${rows.join('\n')}\n`;
const FEES = feeRows(RUT, '2026-05', [{}, { withheld: 30_500 }]);
const BOOK_HEADINGS = ['Tipo', 'Folio', 'Fecha', 'RUT', 'Neto', 'IVA', 'Total'];
const TAXED = { folio: 9, total: 37_130 };

/** Each file, and the separator of its cells. */
const FILES: [string, string, string, string][] = [
  ['sales', SALES_NAME, lines(sales({}, { type: 61 })), ';'],
  [
    'purchases with a further tax',
    PURCHASES_NAME,
    lines(purchases({}, TAXED, furtherTax({ folio: 9, taxCode: 27, tax: 5000 }))),
    ';',
  ],
  [
    "a program's book",
    `ventas_${RUT}_202605.csv`,
    lines([
      'Tipo;Folio;Fecha;RUT;Neto;IVA;Total',
      '33;1;14/05/2026;77900100-8;27.000;5.130;32.130',
      '61;2;15/05/2026;77900100-8;1.000;190;1.190',
    ]),
    ';',
  ],
  [
    'a book that ends in its IVA',
    `compras_${RUT}_202605.csv`,
    lines(['Tipo;Folio;Fecha;RUT;Total;Neto;IVA', '33;1;14/05/2026;77900100-8;32130;27000;5130']),
    ';',
  ],
  ...['Tipo', 'Folio', 'Fecha', 'RUT', 'Neto'].map((last): (typeof FILES)[number] => {
    const rows = [BOOK_HEADINGS, ['33', '4711', '14/05/2026', '77900100-8', '27.000', '5.130', '32.130']];
    const at = BOOK_HEADINGS.indexOf(last);
    const moved = rows.map((cells) => [...cells.toSpliced(at, 1), cells[at]].join(';'));
    return [`a book that ends in its ${last}`, `compras_${RUT}_202605.csv`, lines(moved), ';'];
  }),
  [
    'boletas',
    `boletas_${RUT}_202605.csv`,
    lines(['Tipo;Folio;Fecha;Neto;IVA;Total', '39;1;14/05/2026;1000;190;1190']),
    ';',
  ],
  ['a summary', `RCV_RESUMEN_VENTA_${RUT}_202605.csv`, lines(SALES_SUMMARY), ';'],
  [
    'an F29 table',
    'f29.csv',
    lines([...F29_TABLE.filter((row) => !row.includes(';115;')), `${RUT};2026-05;8100000001;18/06/2026;91;190000`]),
    ';',
  ],
  [
    'a wide F29 table',
    'f29.csv',
    lines(['RUT;Periodo;502;538;89;91', `${RUT};2026-05;190000;190000;190000;190000`]),
    ';',
  ],
  ['an F22 table', 'f22.csv', lines(['Año Tributario;Codigo;Valor', '2026;36;1200000', '2026;305;-1200000']), ';'],
  ['fees', 'h.csv', lines(FEES.map((row) => row.join(';').replaceAll('\n', ' '))), ';'],
  ['fees as a page', 'informeMensualREC.xls', feePage(FEES).toString('latin1'), '<'],
  ['a payroll book', `${RUT}_202605.csv`, payrollCsv([{ tax: 41_000 }, { tax: 13_000, loan: 9000 }]), ';'],
  ['giros', 'giros.txt', girosText([['Abril 2026', 700_100, '10/06/2026', '$1.462.960']]), '\t'],
];

async function outcomeOf(name: string, content: string | Uint8Array) {
  const reading = await readFile(name, Buffer.from(content));
  if (!reading.ok || reading.content.kind === 'ruts') return { reported: true };
  const { fields } = filesOf(reading.content).show(reading.content);
  return { reported: reading.problems.length > 0, figures: [reading.documents, fields] };
}

/** Nothing in the file could tell: the cut is inside a row's last cell, which no other cell confirms. */
const UNCONFIRMED: Record<string, RegExp> = {
  giros: /\t\$[\d.]+$/,
  'an F29 table': /;502;\d+$/,
  'an F22 table': /;36;\d+$/,
};

test.each(FILES)(
  '%s, cut at any byte, is reported or has lost nothing of its last row',
  async (kind, name, text, separator) => {
    expect((await outcomeOf(name, text)).reported).toBe(false);
    expect(await outcomeOf(name, text.trimEnd())).toEqual(await outcomeOf(name, text));
    const silent: string[] = [];
    for (let end = 1; end < text.length; end++) {
      const cut = text.slice(0, end);
      const { reported, figures } = await outcomeOf(name, cut);
      if (reported || (/[\r\n]$/.test(cut) && separator !== '<')) continue;
      const rowEnd = separator === '<' ? text.length : end + `${text.slice(end)}\n`.search(/[\r\n]/);
      const whole = await outcomeOf(name, text.slice(0, rowEnd));
      const lostCell =
        separator !== '<' &&
        text.slice(end, rowEnd).replace(/;$/, '').includes(separator) &&
        /\d/.test(cut.split('\n').at(-1));
      const misread = JSON.stringify(figures) !== JSON.stringify(whole.figures);
      if (lostCell || (misread && !UNCONFIRMED[kind]?.test(cut))) silent.push(cut.slice(-40));
    }
    expect(silent).toEqual([]);
  },
);

const FILED = {
  rut: RUT,
  period: '2026-05',
  folio: '8100000001',
  filedOn: '2026-06-18',
  codes: { 502: 190_000, 538: 190_000, 89: 190_000, 595: 190_000, 547: 190_000, 91: 190_000 },
};
const CARPETA = {
  rut: RUT,
  name: 'VIÑA ÑIRRE SPA',
  generatedOn: '2026-08-03',
  startOfActivities: '2019-03-01',
  activity: 'VINOS',
  months: [{ period: '2026-06' }, { period: '2026-05', filed: FILED }],
};
const SHEET = tableOf('sales', [{}]);

test.for<[string, () => Uint8Array | Promise<Uint8Array>]>([
  ['an F29 in PDF', () => compactF29Pdf(FILED)],
  ['a Carpeta', () => carpetaPdf(CARPETA)],
  ['an .xlsx', () => workbookOf({ Mayo: SHEET })],
  ['an .ods', () => writeOds({ sheets: [{ name: 'Mayo', rows: SHEET }] })],
  ['a gzip', () => gzipSync(lines(sales({}, {})))],
])(
  '%s, cut at any byte, is reported or gives all that the whole does',
  { tags: 'slow', timeout: 300_000 },
  async ([, make]) => {
    const bytes = await make();
    const whole = await outcomeOf(SALES_NAME, bytes);
    expect(whole).toMatchObject({ reported: false, figures: [expect.any(Number), expect.anything()] });
    const silent: number[] = [];
    for (let end = 1; end < bytes.length; end++) {
      const cut = await outcomeOf(SALES_NAME, bytes.subarray(0, end));
      if (!cut.reported && JSON.stringify(cut) !== JSON.stringify(whole)) silent.push(end);
    }
    expect(silent).toEqual([]);
  },
);

test.each([
  ['RUT;Nombre', '76.900.101-8;Viña', '77900100-8;Lingue', '9.000.001-2;Inés'],
  ['Nombre;RUT;DV', 'Viña;76900101;8', 'Lingue;76900108;5'],
  ['Viña 76.900.101-8', 'Lingue 77900100-8', '9000001-2'],
  ['76900101-8, 77.900.100-8, 9000001-2'],
])('the list that opens with «%s», cut inside a RUT, reports it and invents none', async (...rows) => {
  const text = lines(rows);
  const listed = async (cut: string) => {
    const reading = await readFile('clientes.csv', Buffer.from(cut));
    const ruts = reading.ok && reading.content.kind === 'ruts' ? reading.content.ruts.map(({ rut }) => rut) : [];
    return { ruts, reported: !reading.ok || reading.problems.length > 0 };
  };
  const whole = await listed(text);
  expect(whole.reported).toBe(false);
  const silent: string[] = [];
  for (let end = 1; end < text.length; end++) {
    const cut = text.slice(0, end);
    const { ruts, reported } = await listed(cut);
    const begun = cut.match(/\d[\d.]*([-;]\d?)?/g)?.length ?? 0;
    if (!reported && ruts.join() !== whole.ruts.slice(0, begun).join()) silent.push(cut.slice(-20));
  }
  expect(silent).toEqual([]);
});

test('a titled fee report that ends at its header is no empty month', async () => {
  const text = lines(FEES.slice(0, 3).map((row) => row.join(';').replaceAll('\n', ' ')));
  expect(await readFile('h.csv', Buffer.from(text))).toMatchObject({
    content: { partial: expect.stringContaining('totales') },
  });
});

test("the SII's header, cut, is no empty month, and whole it needs no line end", async () => {
  const [header] = sales();
  expect(await readFile(SALES_NAME, Buffer.from(header))).toMatchObject({ problems: [] });
  expect(await readFile(SALES_NAME, Buffer.from(header.split(';IVA Ret')[0]))).toMatchObject({
    content: { unreadableRows: 1 },
  });
});
