import { describe, expect, it } from 'vitest';
import { read, refusal, returnsOf } from './reading.ts';

describe('a code inside a heading', () => {
  const codesUnder = async (heading: string) =>
    returnsOf(await read([`Período (cód. 15);91;${heading}`, '2026-05;0;700'], 'f29.csv'))[0].codes;

  it.each([
    'PPM neto (cód. 62)',
    'Cód. 062 PPM neto',
    'PPM, código N° 62, línea 69',
    '69. PPM neto [062]',
    '(62) PPM 2026',
    '62 – PPM neto',
    'PPM neto 62',
    'ppm_062',
    'PPM (C.62)',
  ])('is found in «%s»', async (heading) => {
    expect(await codesUnder(heading)).toEqual({ 91: 0, 62: 700 });
  });

  it.each(['Retención Art. 48', 'IVA (19%)', 'Ventas 2026'])('is not found in «%s»', async (heading) => {
    expect(await codesUnder(heading)).toEqual({ 91: 0 });
  });

  it.each(['Débitos (cód. 502 + 111)', 'Retenciones (48) y (151)'])('is not guessed in «%s»', async (heading) => {
    expect((await refusal([`Periodo;91;${heading}`, '2026-05;0;700'], 'f29.csv')).message).toContain(heading);
  });

  it('is found in a cell of the long form too, whose amounts are bounded', async () => {
    const reading = await read(
      ['Periodo;Codigo;Valor', '2026-05;PPM (cód. 62);700', '2026-05;48;90000000000000'],
      'f29.csv',
    );
    expect(returnsOf(reading)[0].codes).toEqual({ 62: 700 });
    expect(reading.problems).toMatchObject([{ line: 3, message: expect.stringContaining('ningún contribuyente') }]);
  });
});
