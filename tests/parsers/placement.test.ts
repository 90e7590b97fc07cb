import { describe, expect, it } from 'vitest';
import { partsOf } from '../../server/tax/intake/index.ts';
import { RUT, read, refusal } from './reading.ts';
import { F29_TABLE, purchases, sales } from './sii-rows.ts';

const OTHER = '76900100-K';

describe('a name', () => {
  it.each([
    [`clientes/2026/RCV_VENTA_${RUT}_202605 (2).csv`, RUT, '2026-05'],
    ['rcv_venta_76900100-k_202605.CSV', OTHER, '2026-05'],
    [`Copia de RCV_VENTA_${RUT}_202605 - copia.csv`, RUT, '2026-05'],
    ['ventas 76.900.101-8 mayo 2026.csv', RUT, '2026-05'],
    ['ventas 76.900.101-8 bajado 2026-06.csv', RUT, null],
    ['ventas.csv', null, null],
    ['20260611-1.csv', null, null],
    [`${OTHER}/ventas.csv`, null, null],
  ])('%s gives %s and %s', async (name, rut, period) => {
    expect(await read(sales({}), name)).toMatchObject({ rut, period, likeliestPeriod: '2026-05' });
  });

  it('that holds another taxpayer is refused, naming both', async () => {
    const both = /76\.900\.101-8.*76\.900\.100-K/;
    expect(partsOf(await read(sales({})), { rut: OTHER })).toEqual({
      ok: false,
      code: 'contradiction',
      message: expect.stringMatching(both),
    });
    expect((await refusal(F29_TABLE, `F29_${OTHER}.csv`)).message).toMatch(/76\.900\.100-K.*76\.900\.101-8/);
  });

  it('with a wrong check digit names nobody, and still contradicts another RUT', async () => {
    const reading = await read(sales({}), 'RCV_VENTA_76900101-3_202605.csv');
    expect(partsOf(reading)).toMatchObject({ code: 'needs-rut', message: expect.stringContaining('76.900.101-3') });
    expect(partsOf(reading, { rut: OTHER })).toMatchObject({ code: 'contradiction' });
    expect(partsOf(reading, { rut: RUT }).ok).toBe(true);
  });

  it('earns a note when most documents are dated after its month', async () => {
    expect((await read(sales({}), `RCV_VENTA_${RUT}_202603.csv`)).notes).toEqual([
      expect.stringContaining('marzo de 2026'),
    ]);
  });
});

describe('partsOf', () => {
  it('asks for what a renamed file does not say, proposing the month of receipt for purchases', async () => {
    const reading = await read(purchases({ date: '28/04/2026' }), 'compras.csv');
    expect(partsOf(reading)).toMatchObject({ code: 'needs-rut' });
    expect(partsOf(reading, { rut: RUT })).toMatchObject({
      code: 'needs-period',
      message: expect.stringContaining('mayo de 2026'),
    });
    expect(partsOf(reading, { rut: RUT, period: '2026-06' })).toMatchObject({
      taxpayers: [{ rut: RUT, parts: [{ kind: 'register', book: 'purchases', period: '2026-06' }] }],
    });
  });

  it('keeps the month that a file names', async () => {
    expect(partsOf(await read(sales({})), { period: '2020-01' })).toMatchObject({
      taxpayers: [{ parts: [{ period: '2026-05' }] }],
    });
  });

  it('splits an F29 table by taxpayer, or takes the one asked for', async () => {
    const reading = await read([...F29_TABLE, `${OTHER};2026-05;;;91;7`], 'cartera.csv');
    expect(reading.rut).toBeNull();
    expect(partsOf(reading)).toMatchObject({
      taxpayers: [
        { rut: RUT, parts: [{}, {}] },
        { rut: OTHER, parts: [{}] },
      ],
    });
    expect(partsOf(reading, { rut: OTHER })).toMatchObject({
      taxpayers: [{ parts: [{ returns: [{ codes: { 91: 7 } }] }] }],
      otherRuts: [RUT],
    });
    expect(
      partsOf(await read([...F29_TABLE, `${OTHER};2026-05;;;91;7`, ';2026-06;;;91;7'], 'cartera.csv')),
    ).toMatchObject({ code: 'contradiction' });
  });

  it('keeps one return whole when only its first row names the taxpayer', async () => {
    const reading = await read(['RUT;Periodo;Codigo;Valor', `${RUT};2026-05;538;900`, ';2026-05;537;100'], 'f29.csv');
    expect(partsOf(reading)).toMatchObject({
      taxpayers: [{ rut: RUT, parts: [{ returns: [{ codes: { 538: 900, 537: 100 } }] }] }],
    });
  });
});
