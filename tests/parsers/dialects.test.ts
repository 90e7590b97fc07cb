import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { formatInteger } from '../../lib/domain/pesos.ts';
import { formatRut, rutFromBody } from '../../lib/domain/rut.ts';
import { type WorkbookCell, workbookOf } from '../support/workbook.ts';
import { PURCHASES_NAME, read, refusal, returnsOf, rowsOf, SALES_NAME } from './reading.ts';
import { sales, tableOf } from './sii-rows.ts';

const ENCODINGS = {
  utf8: (text: string) => Buffer.from(text),
  bom: (text: string) => Buffer.from(`\ufeff${text}`),
  windows1252: (text: string) => Buffer.from(text, 'latin1'),
  utf16: (text: string) => Buffer.from(`\ufeff${text}`, 'utf16le'),
  utf16BigEndian: (text: string) => Buffer.from(`\ufeff${text}`, 'utf16le').swap16(),
  decomposed: (text: string) => Buffer.from(text.normalize('NFD')),
};

const AMOUNTS = [
  String,
  formatInteger,
  (n: number) => `$ ${formatInteger(n)}`,
  (n: number) => n.toLocaleString('en-US'),
  (n: number) => `${formatInteger(n)},00`,
];
const two = (n: number) => String(n).padStart(2, '0');
const DATES = [
  (d: number) => `${two(d)}/05/2026`,
  (d: number) => `${two(d)}-05-2026`,
  (d: number) => `${d}-5-26`,
  (d: number) => `2026-05-${two(d)}`,
  (d: number) => `${d}-may-2026`,
];
const CASES = [
  (text: string) => text,
  (text: string) => text.toUpperCase(),
  (text: string) => text.toLowerCase().replaceAll(' ', '_'),
];

const dialects = fc.record({
  separator: fc.constantFrom(';', ',', '\t', '|'),
  lineEnd: fc.constantFrom('\n', '\r\n', '\r'),
  encoding: fc.constantFrom(...(Object.keys(ENCODINGS) as (keyof typeof ENCODINGS)[])),
  container: fc.constantFrom('text', 'text', 'text', 'gzip', 'xlsx'),
  amount: fc.constantFrom(...AMOUNTS),
  date: fc.constantFrom(...DATES),
  heading: fc.constantFrom(...CASES),
  dottedRuts: fc.boolean(),
  quoteAll: fc.boolean(),
  padded: fc.boolean(),
  trailing: fc.nat(3),
  above: fc.constantFrom<string[]>([], ['sep=;'], ['Registro de mayo', '']),
  emptyRows: fc.boolean(),
  totals: fc.boolean(),
  endsInNewline: fc.boolean(),
  rotation: fc.nat(42),
});

type Dialect = typeof dialects extends fc.Arbitrary<infer Value> ? Value : never;

/** Amounts are numbers and dates are dates, so that each dialect can spell them. */
async function write([header = [], ...rows]: WorkbookCell[][], dialect: Dialect): Promise<Uint8Array> {
  const turn = dialect.rotation % header.length;
  const table = [
    header.map((cell) => dialect.heading(String(cell))),
    ...rows.flatMap((row) => (dialect.emptyRows ? [[], row] : [row])),
  ].map((row) => [...row.slice(turn), ...row.slice(0, turn)]);
  if (dialect.totals) table.push(['Total']);
  if (dialect.container === 'xlsx') return workbookOf({ Hoja1: [...dialect.above.map((title) => [title]), ...table] });
  const spell = (cell: WorkbookCell) => {
    const text =
      cell instanceof Date
        ? dialect.date(cell.getUTCDate())
        : typeof cell === 'number'
          ? dialect.amount(cell)
          : (cell ?? '');
    const quoted =
      dialect.quoteAll || text.includes(dialect.separator) || text.includes('"')
        ? `"${text.replaceAll('"', '""')}"`
        : text;
    return dialect.padded ? ` ${quoted} ` : quoted;
  };
  const lines = table.map(
    (row, at) => row.map(spell).join(dialect.separator) + dialect.separator.repeat(at > 0 ? dialect.trailing : 0),
  );
  const bytes = ENCODINGS[dialect.encoding](
    [...dialect.above, ...lines].join(dialect.lineEnd) + (dialect.endsInNewline ? dialect.lineEnd : ''),
  );
  return dialect.container === 'gzip' ? gzipSync(bytes) : bytes;
}

const pesos = fc.oneof(fc.nat(2000), fc.integer({ min: 0, max: 999_999_999_999 }));
const documents = fc.uniqueArray(
  fc
    .record({
      type: fc.constantFrom(33, 34, 56, 61, 110),
      rut: fc.integer({ min: 10_000, max: 99_999_999 }).map(rutFromBody),
      name: fc.constantFrom(
        'Viña Ñirre',
        'PEÑÓN ÁSPERO',
        '"EL ROBLE" LTDA',
        'TUBOS 3/4"',
        'A;B',
        'Soto, Díaz y Cía.',
        "O'Higgins | Sur",
        'Total',
        '',
      ),
      folio: fc.integer({ min: 1, max: 99_999_999_999 }),
      day: fc.integer({ min: 1, max: 31 }),
      exempt: pesos,
      net: pesos,
      vat: pesos,
    })
    .map((document) => ({ ...document, total: document.exempt + document.net + document.vat })),
  { selector: ({ folio }) => folio, maxLength: 12 },
);

it('reads back the documents that were written, in any dialect', async () => {
  const property = fc.asyncProperty(
    fc.constantFrom('sales', 'purchases'),
    documents,
    dialects,
    async (book, written, dialect) => {
      const table = tableOf(
        book,
        written.map(({ day, ...document }) => ({
          ...document,
          rut: dialect.dottedRuts ? formatRut(document.rut).toLowerCase() : document.rut,
          date: `2026-05-${two(day)}`,
        })),
      );
      const typed = table.map((row, at) =>
        row.map((cell, column) => {
          const heading = table[0]?.[column] ?? '';
          if (at === 0 || cell === '') return cell || null;
          return heading === 'Fecha Docto' ? new Date(cell) : /^(Monto|Folio$)/.test(heading) ? Number(cell) : cell;
        }),
      );
      const reading = await read(await write(typed, dialect), book === 'sales' ? SALES_NAME : PURCHASES_NAME);
      expect(reading).toMatchObject({ kind: book, problems: [], content: { book } });
      expect(rowsOf(reading)).toMatchObject(
        written.map(({ day, ...document }) => ({ ...document, date: `2026-05-${two(day)}` })),
      );
    },
  );
  await fc.assert(property, { seed: 4, numRuns: 250 });
});

it('reads back the returns that were written, long or wide, in any dialect', async () => {
  const returns = fc.array(fc.record({ 538: pesos, 537: pesos, 89: pesos, 48: pesos }, { noNullPrototype: true }), {
    minLength: 1,
    maxLength: 4,
  });
  const property = fc.asyncProperty(returns, fc.boolean(), dialects, async (written, wide, dialect) => {
    const lead = (at: number) => [`2026-0${at + 1}`, new Date(`2026-05-1${at}`)];
    const table = wide
      ? [
          ['Periodo', 'Fecha Presentación', ...Object.keys(written[0] ?? {})],
          ...written.map((codes, at) => [...lead(at), ...Object.values(codes)]),
        ]
      : [
          ['Periodo', 'Fecha Presentación', 'Código', 'Valor'],
          ...written.flatMap((codes, at) =>
            Object.entries(codes).map(([code, value]) => [...lead(at), code.padStart(3, '0'), value]),
          ),
        ];
    const reading = await read(await write(table, dialect), 'f29.csv');
    expect(reading.problems).toEqual([]);
    expect(returnsOf(reading).map(({ codes, filedOn }) => [codes, filedOn])).toEqual(
      written.map((codes, at) => [codes, `2026-05-1${at}`]),
    );
  });
  await fc.assert(property, { seed: 29, numRuns: 150 });
});

it.each(Object.entries(ENCODINGS))('reads Viña Ñirre in %s', async (_, encode) => {
  expect(rowsOf(await read(encode(`${sales({ name: 'Viña Ñirre' }).join('\r\n')}\r\n`)))).toMatchObject([
    { name: 'Viña Ñirre' },
  ]);
});

it('reads the quotes and dashes of Windows-1252', async () => {
  const file = Buffer.from(sales({ name: 'D\x92Ana \x96 Sur' }).join('\n'), 'latin1');
  expect(rowsOf(await read(file))).toMatchObject([{ name: 'D’Ana – Sur' }]);
});

const ACCENTED = 'éíóúÉÍÓÚñº°';
const inPage = (page: string) => (text: string) =>
  Buffer.from(
    text.replace(/[^\n -~]/g, (letter) => page[ACCENTED.indexOf(letter)]),
    'latin1',
  );

it.each<[string, (text: string) => Buffer]>([
  ['MS-DOS', inPage('\x82\xa1\xa2\xa3\x90\xd6\xe0\xe9\xa4\xa7\xf8')],
  ['Macintosh', inPage('\x8e\x92\x97\x9c\x83\xea\xee\xf2\x96\xbc\xa1')],
  ['UTF-8 once opened as Latin-1', (text) => Buffer.from(Buffer.from(`\ufeff${text}`).toString('latin1'))],
  [
    'UTF-8 with a line in Windows-1252',
    (text) => Buffer.concat([Buffer.from(text), Buffer.from('\nFuente: compa\xf1\xeda', 'latin1')]),
  ],
  ['UTF-8 whose accents were lost', (text) => Buffer.from(text.replace(/[^\n -~]/g, '\ufffd'))],
])('gives the same figures in %s, where only names suffer', async (_, encode) => {
  const book = [
    'Tipo Documento;Nº Documento;FECHA EMISIÓN;RUT;Razón Social;Tipo Compra;Neto;IVA;IVA Uso Común;Total',
    'Factura Electrónica;1;14/05/2026;77900100-8;Viña;Bienes Raíces;1000;190;;1190',
    'NOTA DE CRÉDITO ELECTRÓNICA;2;14/05/2026;77900100-8;Viña;Uso Común;1000;;190;1190',
    'Nota de Débito;3;14/05/2026;77900100-8;Viña;;1000;190;;1190',
    'Guía de despacho;4;14/05/2026;77900100-8;Viña;;1000;190;;1190',
  ].join('\n');
  const figures = async (file) => rowsOf(await read(file, PURCHASES_NAME)).map(({ name: _, ...row }) => row);
  expect(await figures(encode(book))).toEqual(await figures(book));
  expect(await figures(book)).toMatchObject([
    { type: 33, purchaseUse: 3 },
    { type: 61, commonUseVat: 190 },
    { type: 55 },
  ]);

  const table = 'Período;Código;Valor;Fecha Presentación\n2026-04;SIN DECLARACIÓN;;\n2026-05;48;500;18/06/2026';
  const reading = await read(encode(table), 'f29.csv');
  expect(reading.problems).toEqual([]);
  expect(reading.content).toEqual((await read(table, 'f29.csv')).content);
});

it('says how to save UTF-16 that has no mark', async () => {
  expect((await refusal(Buffer.from(sales({}).join('\n'), 'utf16le'))).message).toContain('CSV UTF-8');
});
