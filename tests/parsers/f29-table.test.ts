import { describe, expect, it } from 'vitest';
import { workbookOf } from '../support/workbook.ts';
import { filingsOf, linesOf, RUT, read, refusal, returnsOf } from './reading.ts';
import { F29_TABLE } from './sii-rows.ts';

const table = (...lines: string[]) => read(lines, 'f29.csv');
const short = (...rows: string[]) => table('Periodo;Codigo;Valor', ...rows);
const dated = (...rows: string[]) => table('Periodo;Folio;Fecha Presentacion;Codigo;Valor', ...rows);

describe('the long form', () => {
  it('gives returns with their lines, and the months that were not filed', async () => {
    const reading = await table(...F29_TABLE);
    expect(reading).toMatchObject({ kind: 'f29', rut: RUT, period: null, documents: 1, problems: [] });
    expect(filingsOf(reading)).toMatchObject([
      { period: '2026-04', returns: [], line: 2 },
      {
        period: '2026-05',
        returns: [
          { folio: '8100000001', filedOn: '2026-06-18', doubt: null, codes: { 538: 190_000 }, lines: { 538: 4 } },
        ],
      },
    ]);
  });

  it('takes 089 for 89, keeps an unknown code, and reads 115 as a decimal', async () => {
    const [filed] = returnsOf(
      await short('2026-05;089;1.900', '2026-05;8123;7', '2026-05;115;0,25', '2026-05;510;-300', '2026-05;77;'),
    );
    expect(filed).toMatchObject({ doubt: null });
    expect(filed?.codes).toEqual({ 89: 1900, 8123: 7, 115: 0.25, 510: 300 });
    expect(returnsOf(await short('2026-05;115;1.125'))[0]?.codes).toEqual({ 115: 1.125 });
  });

  it.each(['202605', '05/2026', '5-2026', '2026/5', 'may-26', 'Mayo de 2026', '01-05-2026', '2026-05-01', '202.605'])(
    'reads the period %s',
    async (period) => {
      expect(await short(`${period};91;0`)).toMatchObject({ period: '2026-05', problems: [] });
    },
  );

  it('refuses periods that Excel wrote month first', async () => {
    expect((await refusal(['Periodo;Codigo;Valor', '1/1/2026;91;0', '5/1/2026;91;0'])).message).toMatch(
      /mes primero.*línea 3/,
    );
  });

  it('tells returns apart by folio or date, and reads 9906 as a date', async () => {
    const reading = await dated(
      '2026-05;1;18/06/2026;538;100',
      '2026-05;2;03/08/2026;538;900',
      '2026-05;2;03/08/2026;9906;18/06/2026',
      '2026-05;;;537;40',
    );
    expect(returnsOf(reading)).toMatchObject([
      { folio: '1', codes: { 538: 100 }, isCorrection: null },
      { folio: '2', codes: { 538: 900, 537: 40 }, originalFiledOn: '2026-06-18', isCorrection: true },
    ]);
  });

  it.each([
    ['an unreadable value', '2026-05;7;18/06/2026;537;1,2E+11'],
    ['decimals in an amount', '2026-05;7;18/06/2026;537;27.5'],
    ['an unreadable code', '2026-05;7;18/06/2026;5x7;10'],
    ['a code with two values', '2026-05;7;18/06/2026;538;10'],
    ['an unreadable date', '2026-05;7;ayer;537;10'],
    ['an unreadable period', '2026-15;7;18/06/2026;537;10'],
    ['a cell too many', '2026-05;7;18/06/2026;537;10;500'],
  ])('puts that return alone in doubt for %s', async (_, row) => {
    const reading = await dated('2026-05;7;18/06/2026;538;100', row, '2026-06;8;17/07/2026;538;100');
    expect(linesOf(reading)).toEqual([3]);
    expect(returnsOf(reading).map(({ doubt }) => doubt)).toEqual([expect.stringContaining('línea 3'), null]);
  });

  it('doubts both neighbours of a row with no period or folio', async () => {
    const reading = await short('2026-03;91;0', '2026-04;91;0', '?;538;5', '', '2026-05;91;0', '2026-06;91;0');
    expect(returnsOf(reading).map(({ doubt }) => doubt !== null)).toEqual([false, true, true, false]);
  });

  it('does not take a return with no values for one of zeros', async () => {
    const reading = await short('2026-05;538;', '2026-05;537;');
    expect([linesOf(reading), returnsOf(reading)[0]?.doubt]).toEqual([[2], expect.any(String)]);
  });

  it('refuses a folio that was dragged down its column', async () => {
    const rows = Array.from({ length: 12 }, (_, at) => `2026-05;${7000 + at};${500 + at};1`);
    expect((await refusal(['Periodo;Folio;Codigo;Valor', ...rows])).message).toContain('mismo folio');
  });

  it('leaves out drafts and rejected returns', async () => {
    const reading = await table(
      'Periodo;Estado;Codigo;Valor',
      '2026-04;Vigente;91;5',
      '2026-05;Rechazada por pago inconcluso;91;9',
    );
    expect(filingsOf(reading).map(({ period }) => period)).toEqual(['2026-04']);
    expect(linesOf(reading)).toEqual([3]);
  });

  it('names a missing column, and refuses a table with no rows', async () => {
    expect((await refusal(['RUT;Codigo;Valor', `${RUT};91;0`])).message).toContain('«Periodo»');
    expect(await refusal(['Periodo;Codigo;Valor'])).toMatchObject({ code: 'empty' });
  });
});

describe('the wide form', () => {
  it('has a row for each period; an empty one is unknown, not a return of zeros', async () => {
    const reading = await table(
      'Período;Folio;Cód. 538;089;Total créditos (537);115',
      '2026-03;5;1.900;900;1.000;0,25',
      '2026-04;;SIN DECLARACIÓN;;;',
      '2026-05;;;;;',
      'Total;;1900;900;1000;',
    );
    expect(reading.problems).toEqual([]);
    expect(filingsOf(reading)).toMatchObject([
      { period: '2026-03', returns: [{ folio: '5', codes: { 538: 1900, 89: 900, 537: 1000, 115: 0.25 } }] },
      { period: '2026-04', returns: [] },
    ]);
  });

  it('names the columns that it does not read, and refuses a mistyped code', async () => {
    expect((await table('Periodo;502;538;Créditos', '2026-05;9;9;4')).notes).toEqual([
      expect.stringContaining('«Créditos»'),
    ]);
    expect((await refusal(['Periodo;538;5O2', '2026-05;9;9'])).message).toContain('«5O2»');
  });

  it('reads a spreadsheet with real numbers and dates', async () => {
    const rows = [
      ['Periodo', 'Fecha Presentación', 538, 115, 9906],
      [new Date('2026-05-01'), new Date('2026-08-03'), 1_900_000, 1.125, new Date('2026-06-18')],
    ];
    const reading = await read(await workbookOf({ F29: rows }), 'f29.xlsx');
    expect(reading.period).toBe('2026-05');
    expect(returnsOf(reading)).toMatchObject([
      { filedOn: '2026-08-03', originalFiledOn: '2026-06-18', codes: { 538: 1_900_000, 115: 1.125 } },
    ]);
  });
});
