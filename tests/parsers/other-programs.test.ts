import { gzipSync, zipSync } from 'fflate';
import { writeOds } from 'hucre';
import { describe, expect, it } from 'vitest';
import { readPaths } from '../../server/cli/read-paths.ts';
import { readPasted } from '../../server/features/records/screening/read-pasted.ts';
import { countedDetails } from '../../server/tax/facts/books.ts';
import { readFile, unpack } from '../../server/tax/intake/index.ts';
import { previewLayout } from '../../server/tax/intake/teaching.ts';
import { folderWith } from '../support/folder-with.ts';
import { girosText } from '../support/withholding-files.ts';
import { bytesOf, linesOf, RUT, read, refusal, returnsOf, rowsOf, SALES_NAME } from './reading.ts';
import { F29_TABLE, sales, tableOf } from './sii-rows.ts';

const BOOK = `ventas_${RUT}_202605.csv`;
const row = (lead: string, folio: number, date = '14/05/2026') =>
  `${lead}${folio};${date};77900100-8;Lingue SpA;1000;190;1190`;
const COLUMNS = 'Folio;Fecha;RUT;Razón Social;Neto;IVA;Total';
const typesOf = async (lines: string[], name = BOOK) => rowsOf(await read(lines, name)).map(({ type }) => type);

describe("another program's book", () => {
  it("is a record apart from the SII's register, whatever its name", async () => {
    expect((await read([`Tipo;${COLUMNS}`, row('33;', 1)], SALES_NAME)).content.kind).toBe('own-book');
    expect((await read(sales({}), 'libro de ventas.csv')).content.kind).toBe('register');
  });

  it('gives its types under any heading, or by sections, and never by its name', async () => {
    const coded = [`Documento;${COLUMNS}`, row('FAC-EL;', 1), row('N/C-EL;', 2), row('N/D-EL;', 3), row('BOL-HE;', 4)];
    expect(await typesOf(coded, `ventas_${RUT}_202605_33.csv`)).toEqual([33, 61, 56]);
    const sections = [
      'Documento: 33',
      COLUMNS,
      row('', 1),
      'Total Documento 33;;;;1000;190;1190',
      'NOTAS DE CRÉDITO',
      row('', 2),
    ];
    expect(await typesOf(sections)).toEqual([33, 60]);
    expect(linesOf(await read([...sections, 'Otros papeles', row('', 3)], BOOK))).toEqual([8]);
    expect((await refusal([COLUMNS, row('', 1)], `ventas_${RUT}_202605_33.csv`)).message).not.toMatch(/_33.*_33|Agrég/);
  });

  it('has its folio under «Número», unless that counts the rows', async () => {
    const header = `Tipo;${COLUMNS.replace('Folio', 'Número')}`;
    expect(rowsOf(await read([header, row('33;', 731), row('33;', 734)], BOOK))).toMatchObject([
      { folio: 731 },
      { folio: 734 },
    ]);
    expect((await refusal([header, row('33;', 1), row('33;', 2)], BOOK)).message).toContain('«Folio»');
  });

  it('takes no name from a flag', async () => {
    const lines = [
      'TpoDoc;NroDoc;RUTDoc;RznSoc;FchDoc;MntNeto;MntIVA;Emisor;MntTotal',
      '33;1;77900100-8;Lingue;2026-05-14;1000;190;1;1190',
    ];
    expect(rowsOf(await read(lines, 'compras.csv'))).toMatchObject([{ name: 'Lingue' }]);
  });

  it('is partial with a row above its header', async () => {
    const [header, first, second] = sales({}, {});
    expect(await read([first, header, second])).toMatchObject({
      problems: [{ line: 1 }],
      content: { unreadableRows: 1 },
    });
  });

  it('is read from OpenDocument', async () => {
    const ods = await writeOds({ sheets: [{ name: 'Mayo', rows: tableOf('sales', [{}, { type: 61 }]) }] });
    expect(rowsOf(await read(ods, 'ventas.ods'))).toEqual(rowsOf(await read(sales({}, { type: 61 }))));
  });
});

describe('a taught layout', () => {
  const lines = [
    'Clase;Corr;Día;Quién;Base;Impto;Suma',
    'A1;7;14/05/2026;77900100-8;1000;190;1190',
    'ZZ;8;15/05/2026;77900100-8;100;19;119',
  ];
  const layout = {
    headings: lines[0].split(';'),
    side: 'purchases',
    columns: { type: 0, folio: 1, date: 2, rut: 3, net: 4, vat: 5, total: 6 },
    types: [{ code: 'A1', type: 33 }],
  };

  it('is previewed only once every code is explained', async () => {
    const preview = (...layouts) => previewLayout('mayo.csv', bytesOf(lines), layouts);
    expect((await preview()).refusal).toMatch(/^Falta indicar/);
    expect((await preview(layout)).refusal).toContain('«ZZ»');
    const whole = { ...layout, types: [...layout.types, { code: 'ZZ', type: 61 }] };
    expect((await preview(whole)).reading).toMatchObject({
      label: 'Libro de compras',
      totals: expect.stringContaining('IVA $171'),
    });
  });

  it('passes the checks of a known one, and offers to learn a new code', async () => {
    const text = [...lines, 'A1;9;16/05/2026;77900100-8;1000;190;11'].join('\n');
    expect(await readFile('mayo.csv', Buffer.from(text), { layouts: [layout] })).toMatchObject({
      documents: 1,
      teachable: true,
      problems: [{ line: 3 }, { line: 4 }],
    });
  });
});

describe('an F29 table', () => {
  it('keeps a return whole across a spoiled folio, and doubts one split by a mistyped one', async () => {
    const withFolio = (folio: string) => read(F29_TABLE.with(4, F29_TABLE[4].replace('8100000001', folio)), 'f29.csv');
    expect(returnsOf(await withFolio('#N/A'))).toMatchObject([{ codes: { 89: 190_000, 538: 190_000 }, doubt: null }]);
    expect(returnsOf(await withFolio('8100000002')).map(({ doubt }) => doubt !== null)).toEqual([true, true]);
  });

  it('of one month takes it from its name', async () => {
    const reading = await read(['Código;Glosa;Valor', '502;Débito;1.900', '538;Total;1.900'], `F29_${RUT}_202605.csv`);
    expect(reading).toMatchObject({ rut: RUT, period: '2026-05', documents: 1, problems: [] });
  });
});

describe('pasted giros', () => {
  const page = ['Se encontraron 0 Giro(s)', ...Array(60).fill('Menú')];
  const table = girosText([['Abril 2026', 700_100, '10/06/2026', '$1.500.000']]).split('\n');

  it('are found below an empty year and the rest of the page', async () => {
    expect(await read([...page, ...table], 'giros.txt')).toMatchObject({ documents: 1, content: { partial: null } });
  });

  it('are partial where a row has no header above it', async () => {
    for (const lines of [
      [...page, table[2]],
      [table[2], ...girosText([]).split('\n')],
    ])
      expect((await read(lines, 'giros.txt')).content.partial).not.toBeNull();
  });

  it('cannot sum to what nobody owes', async () => {
    const rows = Array.from({ length: 12 }, (_, at) => ['Abril 2026', at + 1, '10/06/2026', '9000000000000']);
    expect((await refusal(girosText(rows), 'giros.txt')).message).toContain('ningún contribuyente');
  });
});

it.each([
  ['77900100-8\tLingue\nRUT\tNombre\n76900101-8\tViña', ['Lingue', 'Viña']],
  ['77.900.100-8 y 76.900.101-8', [null, null]],
  ['RUT: 77.900.100-8\nViña Ñirre, RUT: 76.900.101-8', [null, 'Viña Ñirre']],
  ['Lingue SpA 77.900.100-8 y Viña SpA 76.900.101-8', ['Lingue SpA', 'Viña SpA']],
  ['Lingue SpA, RUT 77.900.100-8, representante legal Inés Soto, RUT 76.900.101-8', ['Lingue SpA']],
  [
    'Nombre Representante;RUT;Razón Social;RUT Empresa;Honorario mensual\nInés;76900101-8;Lingue;77900100-8;70.000',
    ['Lingue'],
  ],
])('the pasted list %j names its clients', (text, names) => {
  const { ruts } = readPasted(text);
  expect(ruts.map(({ name }) => name)).toEqual(names);
  expect(ruts[0].rut).toBe('77900100-8');
});

describe("a taxpayer's files", () => {
  const gathered = async (files) => readPaths([folderWith(files)]);

  it('keep the fuller copy of a month, and say so', async () => {
    const { records, problems } = await gathered({
      [SALES_NAME]: bytesOf(sales({})),
      [SALES_NAME.replace('.', ' (1).')]: bytesOf(sales()),
    });
    expect(records.parts).toMatchObject([{ documents: { count: 1 } }]);
    expect(problems).toMatchObject([{ message: expect.stringContaining('(1).csv» no se usó') }]);
  });

  it.each([
    ['2026-05-20', '2026-05-20'],
    ['2026-04-30', null],
  ])('in an archive dated %s were obtained on %s', async (day, obtainedOn) => {
    const archive = zipSync({ [SALES_NAME]: [bytesOf(sales({})), { mtime: `${day}T12:00` }] });
    expect((await gathered({ 'a.zip': archive })).records.parts).toMatchObject([{ origin: { obtainedOn } }]);
    for await (const leaf of await unpack('a.gz', gzipSync(bytesOf('a'), { mtime: `${day}T15:00Z` })))
      expect(leaf.modifiedOn).toBe(day);
  });

  it("count a book only where there is no register, and without a later month's sales", async () => {
    const book = { [BOOK]: bytesOf([`Tipo;${COLUMNS}`, row('33;', 1), row('33;', 2, '03/06/2026')]) };
    const folios = async (files) => [
      ...countedDetails('sales', (await gathered(files)).records.parts)[0].documents.folio,
    ];
    expect(await folios(book)).toEqual([1]);
    expect(await folios({ ...book, [SALES_NAME]: bytesOf(sales({})) })).toEqual([100]);
  });
});
