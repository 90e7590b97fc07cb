import { describe, expect, it } from 'vitest';
import { readPasted } from '../../server/features/records/screening/read-pasted.ts';
import { girosText, payrollName } from '../support/withholding-files.ts';
import { RUT, read, refusal, returnsOf } from './reading.ts';
import { F29_TABLE } from './sii-rows.ts';

const PERSON = '14200300-7';

describe("another program's list of fees", () => {
  const COLUMNS = 'Fecha;Estado;Rut;Nombre;Bruto;Retenido;Pagado';
  const row = (lead: string) => `${lead};08/05/2026;VIGENTE;${PERSON};Inés;200000;30500;169500`;
  const fees = (...lines: string[]) => read(lines, `honorarios_${RUT}_202605.csv`);

  it.each(['N°;N° Doc', 'Nro;N°', 'N°;N° de Boleta'])('has its folio in the second of «%s»', async (headings) => {
    const { content } = await fees(`${headings};${COLUMNS}`, row('1;412'), row('2;58'));
    expect(content).toMatchObject({ receipts: [{ folio: 412 }, { folio: 58 }], partial: null });
  });

  it('needs no state, and may quote the rate', async () => {
    const header = 'Folio;Fecha;Rut Prestador;Prestador;Honorario Bruto;Retención 15,25%;Total Líquido';
    expect(await fees(header, row('4').replace('VIGENTE;', ''))).toMatchObject({
      notes: [],
      content: { book: 'fees-received', receipts: [{ name: 'Inés', withheld: 30_500 }], partial: null },
    });
  });

  it('is of boletas issued if its title says so, or it names customers', async () => {
    for (const top of [['Honorarios emitidos', `Folio;${COLUMNS}`], [`Folio;${COLUMNS.replace('Nombre', 'Cliente')}`]])
      expect((await fees(...top, row('4'))).content).toMatchObject({ book: 'fees-issued' });
  });

  it.each([
    ['no rows', []],
    ['amounts that do not add up', [row('4').replace('30500', '3050')]],
    ['two months', [row('4'), row('5').replace('/05/', '/06/')]],
  ])('is partial with %s', async (_, rows) => {
    const reading = await fees(`Folio;${COLUMNS}`, ...rows);
    expect(reading).toMatchObject({ problemCount: 1, content: { partial: expect.any(String) } });
  });

  it('is an empty month if it says so', async () => {
    expect(await fees(`Folio;${COLUMNS}`, 'Sin Datos')).toMatchObject({ problems: [], content: { partial: null } });
  });
});

describe('a payroll book', () => {
  const payroll = (...lines: string[]) => read(lines, payrollName(RUT, '2026-05'));

  it.each([
    ['1101 Rut trabajador;3161 Impuesto;3165 Diferencia;5201 Haberes'],
    ['Rut trabajador;Impuesto único;Otro;Haberes', '1101;3161;3165;5201'],
    ['RUT;Impuesto Único 2da Categoría;Diferencia de impuesto por reliquidación;Total haberes'],
  ])('is read under «%s»', async (...header) => {
    const reading = await payroll(...header, `${PERSON};100;20;900000`);
    expect(reading).toMatchObject({ problems: [], content: { workers: 1, tax: 120 } });
  });

  it.each([
    ["earlier periods' tax, which it does not add", [`${PERSON};100;50`]],
    ['a total above its rows', [`${PERSON};100;0`, 'Total;900;0']],
  ])('settles no month with %s', async (_, rows) => {
    const reading = await payroll('Rut trabajador(1101);Impuesto(3161);Reliquidación(3164)', ...rows);
    expect(reading).toMatchObject({ problemCount: 1, content: { tax: 100, unreadableRows: 1 } });
  });
});

describe('an F29 table', () => {
  const CODES = ['Código;Descripción;Monto', '502;Débito;1.900', '538;Total;1.900'];

  it('keeps a return whole across a spoiled date', async () => {
    const lines = F29_TABLE.with(4, F29_TABLE[4].replace('18/06/2026', '#N/A'));
    expect(returnsOf(await read(lines, 'f29.csv'))).toMatchObject([{ filedOn: '2026-06-18', doubt: null }]);
  });

  it('of one return is of the taxpayer and the month that its title or its own codes give', async () => {
    for (const lines of [
      [`Formulario 29;RUT ${RUT};Período: abril de 2026`, ...CODES],
      [...CODES, `3;RUT;${RUT}`, '15;Período;202604'],
    ]) {
      expect(await read(lines, 'f29.csv')).toMatchObject({ rut: RUT, period: '2026-04' });
      expect((await refusal(lines, 'F29_77900100-8_202604.csv')).message).toContain('76.900.101-8');
    }
  });

  it('may set its codes side by side, as the form does', async () => {
    const lines = ['Código;Valor;Código;Valor', '503;1;502;1.900', ';;538;1.900'];
    const reading = await read(lines, `F29_${RUT}_202605.csv`);
    expect(reading.problems).toEqual([]);
    expect(returnsOf(reading)).toMatchObject([{ codes: { 503: 1, 502: 1900, 538: 1900 } }]);
  });

  it('of one return may have titles and remarks among its codes', async () => {
    const reading = await read([...CODES.toSpliced(1, 0, 'DÉBITOS'), 'Fuente: SII, 2026'], `F29_${RUT}_202605.csv`);
    expect(returnsOf(reading)).toMatchObject([{ codes: { 502: 1900, 538: 1900 }, doubt: null }]);
  });

  it('is no list of accounts', async () => {
    expect((await refusal([CODES[0], '1101;Caja;5.000'], `balance_${RUT}_202605.csv`)).code).toBe('unknown-kind');
  });

  it('points out a remark with an amount', async () => {
    const { notes } = await read([...F29_TABLE, 'Nota: falta el 520, por $1.500.000'], 'f29.csv');
    expect(notes).toContainEqual(expect.stringContaining(`línea ${F29_TABLE.length + 1}`));
  });
});

describe('pasted giros are partial', () => {
  const [count, header, row] = girosText([['Abril 2026', 700_100, '10/06/2026', '$1.500.000']], 2).split(/\r?\n/);

  it.each([
    ['under a count that a long page keeps far from them', [count, ...Array(900).fill('Menú largo'), header, row]],
    ['below a row that lost its tabs', [row.replaceAll('\t', ' '), header, row]],
    ['above a larger total', [header, row, row.replace(/[^\t]/g, '').replace(/^/, 'Total').concat('$9.000.000')]],
  ])('%s', async (_, lines) => {
    expect(await read(lines, 'giros.txt')).toMatchObject({ documents: 1, content: { partial: expect.any(String) } });
  });
});

it.each([
  ['Cliente desde;Razón;RUT\n2020;Lingue;77900100-8', ['Lingue']],
  ['Nombre Ejecutivo;Nombre Empresa;RUT\nInés;Lingue;77900100-8', ['Lingue']],
  ['RUT;Nombres;Apellido Paterno;Apellido Materno\n77900100-8;Inés;Peña;Soto', ['Inés Peña Soto']],
  [`RUT;Representante;RUT Empresa;Empresa\n${PERSON};Inés;77900100-8;Lingue`, ['Lingue']],
  [`RUT;Nombre\n77900100-8;Lingue\nNombre;RUT\nViña;${RUT}`, ['Lingue', 'Viña']],
  [`RUT;Nombre;;RUT;Nombre\n77900100-8;Lingue;;${RUT};Viña`, ['Lingue', 'Viña']],
  [`RUT;Nombre\n77900100-8;Lingue\nTotal clientes: 1\nNota: agregar ${RUT}`, ['Lingue', null]],
  [`Lingue SpA, 77.900.100-8\nRepresentante legal: Inés Soto, ${PERSON}`, ['Lingue SpA']],
  [`Inés Soto ${PERSON}, en representación de Lingue SpA 77.900.100-8`, ['Lingue SpA']],
  [`Agrega el 77.900.100-8 y también el ${RUT} por favor`, [null, null]],
  [`77.900.100-8 y/o ${RUT}`, [null, null]],
  ['RUT empresa: 77.900.100-8; Razón social: Lingue SpA', ['Lingue SpA']],
])('the list %j names its clients', (text, names) => {
  const { ruts } = readPasted(text);
  expect(ruts.map(({ name }) => name)).toEqual(names);
  expect(ruts[0].rut).toBe('77900100-8');
});
