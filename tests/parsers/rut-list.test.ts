import { expect, it } from 'vitest';
import { readPasted } from '../../server/features/records/screening/read-pasted.ts';
import { workbookOf } from '../support/workbook.ts';
import { RUT, read, refusal } from './reading.ts';
import { sales } from './sii-rows.ts';

const NAMED = [
  { rut: RUT, name: 'Viña Ñirre' },
  { rut: '76900100-K', name: 'Otra SpA' },
];

it.each([
  [
    'a header',
    ['Mis clientes', 'N°;Razón Social;RUT;Correo', '1;Viña Ñirre;76.900.101-8;a@b.cl', '2;Otra SpA;76900100-k;'],
  ],
  ['a column for the check digit', ['Rut,DV,Nombre', '76900101,8,Viña Ñirre', '76.900.100,k,Otra SpA']],
  ['no header', ['76.900.101\u22128\tViña Ñirre', '76900100-K\tOtra SpA']],
  ['a name after each RUT', ['76.900.101-8 Viña Ñirre', '76900100-K - Otra SpA']],
  ['headings of its own', ['Empresa;Identificador', 'Viña Ñirre;76900101-8', 'Otra SpA;76900100-K']],
])('reads a list with %s', async (_, lines) => {
  expect(await read(lines, 'clientes.csv')).toMatchObject({
    kind: 'rut-list',
    rut: null,
    documents: 2,
    problems: [],
    content: { ruts: NAMED },
  });
});

it('reads a spreadsheet, and RUTs on one line', async () => {
  const workbook = await workbookOf({
    Notas: [['Hola']],
    Clientes: [
      ['RUT', 'Nombre'],
      [769_001_018, 'Viña Ñirre'],
      ['76900100-K', 'Otra SpA'],
    ],
  });
  expect(await read(workbook, 'clientes.xlsx')).toMatchObject({ content: { ruts: NAMED } });
  expect((await read('76900101-8, 76900100-K, 80.001-5', 'ruts.txt')).documents).toBe(3);
});

it('lists a RUT once, and reports each one that is wrong with its cause', async () => {
  const reading = await read(
    ['RUT', '76.900.100-k', '76900100-K', '76900101-3', '769k00101-8', '00.000.000-0', '100.200.300-3', '76900108'],
    'a.csv',
  );
  expect(reading.documents).toBe(2);
  expect(reading.problems.map(({ line, message }) => `${line} ${message}`)).toEqual([
    expect.stringMatching(/^4 .*dígito verificador/),
    expect.stringMatching(/^5 .*solo lleva números/),
    expect.stringMatching(/^6 .*cero/),
    expect.stringMatching(/^7 .*demasiado largo/),
    expect.stringMatching(/^8 .*7\.690\.010-8/),
  ]);
});

it('does not take a register with no header, or some other table, for a list', async () => {
  expect((await refusal(sales({}, {}).slice(1))).message).toContain('encabezado');
  expect(await refusal(['Folio;RUT;Brutos', `1;${RUT};100`])).toMatchObject({ code: 'unknown-kind' });
});

const OTHER = '76900100-K';

it.each([
  ['RUT\tNombre\r\n76.900.101-8\tViña, Ñirre\r\n', [`${RUT} Viña, Ñirre`]],
  ['1;Viña Ñirre;76900101-8', [`${RUT} Viña Ñirre`]],
  ['76.900.101−8 Viña, Ñirre', [`${RUT} Viña, Ñirre`]],
  ['Viña Ñirre 76.900.101-8', [`${RUT} Viña Ñirre`]],
  [' 76900101 - 8 ', [RUT]],
  ['76900101-8, 76900100-k 9000001-2', [RUT, OTHER, '9000001-2']],
  ['769001018 76900100k', [RUT, OTHER]],
  ['76900101-8, 769k00101-8', [RUT, '769k00101-8']],
  ['76543208\t1\tUno SpA', ['76543208-1 Uno SpA']],
  ['76.543.208\t1\tUno SpA\n9000001\t2\tDos', ['76543208-1 Uno SpA', '9000001-2 Dos']],
  ['76543208 1 Uno SpA', ['76543208-1 Uno SpA']],
  ['76543208,1,Uno SpA\n76900100,k,Dos', ['76543208-1 Uno SpA', `${OTHER} Dos`]],
  ['RUT\t\tNombre\n76543208\t1\tUno SpA', ['76543208-1 Uno SpA']],
  ['76543208\t2\tMal dígito', ['76543208-2 Mal dígito']],
  [
    'sin rut\tX\n7A.204.444-3\tY\n78,206,666-8\tZ\nsin rut\tW',
    ['sin rut X', '7A.204.444-3 Y', '78206666-8 Z', 'sin rut W'],
  ],
  ['76900101-8\n76.900.101-8\tUno\n76900101-8', [`${RUT} Uno`]],
  ['76900101-8\t912345675\ta@b.cl\tUno\n76900100-K\tDos\t+56 9 1234 5678', [`${RUT} Uno`, `${OTHER} Dos`]],
  ['769001018\tUno\t912345675', [`${RUT} Uno`]],
])('reads %j alike, pasted or dropped', async (text, expected) => {
  const pasted = readPasted(text);
  expect(pasted.ruts.map(({ rut, name }) => [rut, name].filter(Boolean).join(' '))).toEqual(expected);
  expect(await read(text, 'lista.txt')).toMatchObject({ content: { ruts: pasted.ruts }, problems: pasted.problems });
});

it('accounts for every pasted line, however few hold a RUT', () => {
  const { ruts, problems, notes } = readPasted('Mis clientes\nsin rut\tUno\npendiente\n76900101-8\n-\tDos\n76900101-8');
  expect(ruts.map(({ line }) => line)).toEqual([2, 3, 4, 5]);
  expect(problems.map(({ line }) => line)).toEqual([2, 3, 5]);
  expect(notes).toEqual([
    expect.stringContaining('línea 1, «Mis clientes»'),
    expect.stringMatching(/repetido.*línea 6/),
  ]);
  expect(readPasted('\n\n').refusal).toContain('no es una lista');
});

it('reads RUTs that start with CL', async () => {
  const lines = ['RUT;Nombre', 'CL769001018;Viña Ñirre', 'cl 76.900.100-K;Otra SpA'];
  expect(await read(lines, 'clientes.csv')).toMatchObject({ problems: [], content: { ruts: NAMED } });
});

it.each([
  [['RUT;Nombre;Total', `${RUT};Viña Ñirre;119`]],
  [['RUT Cliente;Documento;Gravado', `${RUT};12;1.250.000`]],
  [['Identificador;Nombre;Cobrado', `${RUT};Viña Ñirre;$ 900`]],
  [[`${RUT};Viña Ñirre;450000`, '76900100-K;Otra SpA;38.500']],
])('does not take a table with amounts for a list: %j', async (lines) => {
  expect(await refusal(lines, 'tabla.csv')).toMatchObject({ code: 'unknown-kind' });
});

it.each([
  [['Código;RUT;Nombre;Teléfono;Afecto a IVA;Total trabajadores', `10452;${RUT};Viña Ñirre;2345678;Sí;`]],
  [[`1;${RUT};Viña Ñirre;987654321`]],
])('takes phones and codes for no amounts: %j', async (lines) => {
  expect(await read(lines, 'clientes.csv')).toMatchObject({ content: { ruts: [NAMED[0]] } });
});
