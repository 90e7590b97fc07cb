import { describe, expect, it } from 'vitest';
import { f22Texts } from '../support/f22-pdf.ts';
import { carpetaPdf } from '../support/f29-pdf.ts';
import { writePdf } from '../support/pdf-writer.ts';
import { filingsOf, RUT, read, refusal, returnsOf } from './reading.ts';

const CODES = {
  ...{ 1400: 90_000_000, 1588: 5000, 1410: 90_005_000, 1409: 50_000_000, 1411: 20_005_000, 1430: 70_005_000 },
  ...{ 1729: 20_000_000, 1440: 20_000_000, 18: 20_000_000, 20: 2_500_000, 1904: 500_000, 36: 500_000 },
  ...{ 305: 2_000_000, 90: 2_000_000, 39: 24_000, 91: 2_024_000 },
};
const LOSS = {
  1400: 1000,
  1410: 1000,
  1409: 5000,
  1430: 5000,
  1729: -4000,
  1440: -4000,
  36: 700,
  305: -700,
  85: 700,
  87: 700,
};

const rowsOf = (codes, period = '2026') => Object.entries(codes).map(([code, value]) => `${period};${code};${value}`);
const table = (rows, heading = 'Año Tributario') => read([`${heading};Codigo;Valor`, ...rows], 'renta.csv');
const pdf = (codes) => read(writePdf([f22Texts({ rut: RUT, taxYear: 2026, codes })]), 'f22.pdf');

describe('the table', () => {
  it('gives a return under the year of its income, and the years that were not filed', async () => {
    const reading = await table([...rowsOf(CODES), 'AT 2025;SIN DECLARACION;']);
    expect(reading).toMatchObject({ kind: 'f22', period: null, documents: 1, problems: [] });
    expect(filingsOf(reading)).toMatchObject([
      { kind: 'f22', period: '2024', returns: [] },
      { kind: 'f22', period: '2025', returns: [{ codes: CODES, doubt: null }] },
    ]);
  });

  it('may have a column for each code', async () => {
    const rows = [
      `RUT;Año Tributario;${Object.keys(CODES).join(';')}`,
      `${RUT};2026;${Object.values(CODES).join(';')}`,
    ];
    expect(filingsOf(await read(rows, 'renta.csv'))).toMatchObject([
      { kind: 'f22', period: '2025', returns: [{ codes: CODES, doubt: null }] },
    ]);
  });

  it("keeps a code of another year, and nothing of the taxpayer's address or bank", async () => {
    const reading = await table(rowsOf({ ...CODES, 1414: 7, 6: 'Calle Inventada 1', 9: 912_345_678, 306: 99_887_766 }));
    expect(reading.problems).toEqual([]);
    expect(returnsOf(reading)[0].codes).toEqual({ ...CODES, 1414: 7 });
  });

  it.each(['1410', '1430', '1729', '1440', '18', '20', '36', '305', '91'])(
    'names a %s that misses its terms',
    async (code) => {
      const { problems } = await table(rowsOf({ ...CODES, [code]: CODES[code] - 1000 }));
      expect(problems).toMatchObject([
        { message: expect.stringContaining(`no cuadra, así que no se usa: el código ${code} `) },
      ]);
    },
  );

  it.each(['.', ',', '\u00a0'])('reads years and codes that a spreadsheet grouped with %j', async (mark) => {
    const grouped = rowsOf(CODES).map((row) => row.replace(/(?<=^|;)(\d)(\d{3});/g, `$1${mark}$2;`));
    expect(filingsOf(await table(grouped))).toMatchObject([
      { period: '2025', returns: [{ codes: CODES, doubt: null }] },
    ]);
  });

  it('is never taken for an F29, nor the reverse', async () => {
    const refused = (heading, rows) => refusal([`${heading};Codigo;Valor`, ...rows], 'tabla.csv');
    expect((await refused('Periodo', rowsOf(CODES, '2026-04'))).message).toContain('códigos de un F22');
    for (const heading of ['Periodo', 'Año'])
      expect((await refused(heading, rowsOf(CODES))).message).toContain('códigos de un F22');
    expect((await refused('Año Tributario', rowsOf({ 538: 1, 537: 0 }))).message).toContain('códigos de un F29');
    expect(filingsOf(await table(rowsOf({ 502: 1 }, '2026-04')))).toEqual([]);
  });
});

describe('the PDF', () => {
  it.each([CODES, LOSS])('is read by position, without what identifies the taxpayer (%#)', async (codes) => {
    const reading = await pdf(codes);
    expect(reading).toMatchObject({ kind: 'f22', rut: RUT, problems: [] });
    expect(returnsOf(reading)).toMatchObject([{ folio: '312345678', filedOn: '2026-04-24', doubt: null }]);
    expect(returnsOf(reading)[0].codes).toEqual(codes);
  });

  it('is in doubt when it does not add up', async () => {
    const reading = await pdf({ ...CODES, 1409: 40_000_000 });
    expect(returnsOf(reading)[0].doubt).toContain('el código 1430');
    expect(reading.problems).toHaveLength(1);
  });

  it.each([
    ['2026-12-10', ['2024', '2025', '2026-10']],
    [null, ['2025', '2026-10']],
  ])('comes in a Carpeta dated %s beside its F29s', async (generatedOn, periods) => {
    const carpeta = {
      ...{
        rut: RUT,
        name: 'COMERCIAL DE PRUEBA SPA',
        generatedOn,
        startOfActivities: '2020-01-02',
        activity: 'VENTAS',
      },
      months: [{ period: '2026-10', filed: { folio: 8_100_000_001, filedOn: '2026-11-12', codes: { 91: 0 } } }],
      years: [{ taxYear: 2026, codes: CODES }, { taxYear: 2025 }],
    };
    const reading = await read(carpetaPdf(carpeta), 'carpeta.pdf');
    expect(reading).toMatchObject({ kind: 'f29', problems: [] });
    expect(filingsOf(reading).map(({ period }) => period)).toEqual(periods);
    expect(filingsOf(reading).find(({ period }) => period === '2025').returns[0].codes).toEqual(CODES);
  });
});
