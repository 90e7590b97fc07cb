import { createRequire } from 'node:module';
import fc from 'fast-check';
import pdfmake from 'pdfmake';
import { describe, expect, it } from 'vitest';
import { formatInteger } from '../../lib/domain/pesos.ts';
import { partsOf } from '../../server/tax/intake/index.ts';
import { type Carpeta, carpetaPdf, compactF29Pdf, type FormStyle, f29Texts } from '../support/f29-pdf.ts';
import { writePdf } from '../support/pdf-writer.ts';
import { filingsOf, RUT, read, refusal, returnsOf } from './reading.ts';

const CODES = {
  503: 4,
  110: 536,
  509: 1,
  519: 120,
  502: 1_900_000,
  111: 250_000,
  510: 150_000,
  538: 2_000_000,
  520: 950_000,
  504: 100_000,
  537: 1_050_000,
  89: 950_000,
  48: 91,
  151: 14_500,
  563: 10_000_000,
  115: 0.125,
  62: 12_500,
  595: 977_091,
  547: 977_091,
  91: 977_091,
};
const FILED = { rut: RUT, period: '2026-07', folio: '8123456789', filedOn: '2026-08-19', codes: CODES };
const readPdf = (bytes: Uint8Array) => read(bytes, 'descarga.pdf');

describe('the compact F29', () => {
  it('gives its taxpayer, period, folio, date and every code', async () => {
    const reading = await readPdf(compactF29Pdf(FILED));
    expect(reading).toMatchObject({ kind: 'f29', rut: RUT, period: '2026-07', documents: 1, problems: [] });
    expect(returnsOf(reading)).toMatchObject([
      { folio: '8123456789', filedOn: '2026-08-19', isCorrection: false, doubt: null },
    ]);
    expect(returnsOf(reading)[0]?.codes).toEqual(CODES);
  });

  it('is read by position, whatever the layout and the order of drawing', async () => {
    const styles = fc.record<Required<Omit<FormStyle, 'columns'>> & { shift: number }>({
      old: fc.boolean(),
      shift: fc.integer({ min: -25, max: 0 }),
      columnWidth: fc.integer({ min: 245, max: 270 }),
      size: fc.constantFrom(5.5, 6, 7, 7.5),
      wrapAt: fc.integer({ min: 14, max: 34 }),
      valueAt: fc.constantFrom('first', 'last', 'middle'),
      leftAlignedValues: fc.boolean(),
      joinedLabels: fc.boolean(),
      stackedHead: fc.boolean(),
      noGridHeading: fc.boolean(),
      split: fc.integer({ min: 0, max: 19 }),
      top: fc.integer({ min: 20, max: 60 }),
    });
    const property = fc.asyncProperty(styles, fc.boolean(), async (style, backwards) => {
      const texts = f29Texts(FILED, { ...style, columns: [39, 339 + style.shift] });
      const reading = await readPdf(writePdf([backwards ? texts.reverse() : texts], [620, 900]));
      expect(reading).toMatchObject({ rut: RUT, period: '2026-07', problems: [] });
      expect(returnsOf(reading)[0]).toMatchObject({ folio: '8123456789', filedOn: '2026-08-19' });
      expect(returnsOf(reading)[0]?.codes).toEqual(CODES);
    });
    await fc.assert(property, { seed: 29, numRuns: 100 });
  });

  it.each(['$&', ' '])('reads ragged lines typed with spaces between their cells (%j)', async (gap) => {
    const lines = [
      'FOLIO [07] 8123456789     RUT [03] 76.900.101-8     PERIODO [15] 202607',
      'Código Glosa                          Valor    Código Glosa                        Valor',
      '503 CANTIDAD FACTURAS EMITIDAS            4    502 DÉBITOS FACTURAS EMITIDAS   1.900.000',
      '115 TASA PPM 1ra. CATEGORÍA            1,60    089 IMP. DETERM. IVA              950.000',
      '520 CRÉDITO ART. 23 N 1   950.000    538 TOTAL DÉBITOS     1.900.000',
      '537 TOTAL CRÉDITOS       950.000',
      'TOTAL A PAGAR DENTRO DEL PLAZO LEGAL   91   950.000 +',
      'Tipo de Declaración | Corrige a Folio(s) | Banco | Medio de Pago | Fecha de Presentación',
      'Primitiva | | | PEL | 19/08/2026',
    ];
    const reading = await readPdf(
      writePdf([lines.map((text, at) => ({ text: text.replace(/ +/g, gap), x: 30, y: 60 + 12 * at }))]),
    );
    expect(returnsOf(reading)[0]).toMatchObject({ filedOn: '2026-08-19', doubt: null });
    expect(returnsOf(reading)[0]?.codes).toEqual({
      503: 4,
      502: 1_900_000,
      115: 1.6,
      89: 950_000,
      520: 950_000,
      538: 1_900_000,
      537: 950_000,
      91: 950_000,
    });
  });

  it('reads the totals beside another table, under a heading that is out of line', async () => {
    const texts = f29Texts({ ...FILED, codes: { ...CODES, 93: 500 } }, { noGridHeading: true });
    const beside = texts.filter(({ text }) => /^(91|92|93)$/.test(text));
    const extra = beside
      .filter(({ x }) => x === 420)
      .flatMap(({ y }) => [
        { x: 39, y, text: '922 % Condonación' },
        { x: 550, y, text: 'Timbre 4' },
      ]);
    const reading = await readPdf(
      writePdf([[...texts, ...extra, { x: 39, y: 126, text: 'Código Glosa Valor Código Glosa Valor' }]]),
    );
    expect(returnsOf(reading)[0]?.codes).toEqual({ ...CODES, 93: 500 });
  });

  it.each([7, 9])('reads tables that another program laid out and wrapped, at %d points', async (fontSize) => {
    const cells = Object.entries(CODES)
      .filter(([code]) => code !== '91')
      .map(([code, value]) => [
        { text: code.padStart(3, '0'), alignment: 'center' },
        `GLOSA SEGÚN DL 825 ART. ${code}`,
        { text: code === '115' ? '0,125' : formatInteger(value), alignment: 'right' },
      ]);
    const lists = cells.slice(0, 10).map((left, at) => [...left, ...(cells[10 + at] ?? ['', '', ''])]);
    const footer = ['Tipo de Declaración', 'Corrige a Folio(s)', 'Banco', 'Medio de Pago', 'Fecha de Presentación'];
    const tables = [
      {
        body: [
          ['FOLIO', '[07]', '123'],
          ['RUT', '[03]', '76.900.101-8'],
          ['PERIODO', '[15]', '202607'],
        ],
      },
      {
        widths: [34, 110, 55, 34, 110, 55],
        body: [['Código', 'Glosa', 'Valor', 'Código', 'Glosa', 'Valor'], ...lists],
      },
      { widths: [110, 20, 60, 10], body: [['TOTAL A PAGAR DENTRO DEL PLAZO LEGAL', '91', '977.091', '+']] },
      { widths: [52, 40, 50, 40, 58], body: [footer, ['Rectificatoria', '8000000', 'BANCO X', 'PEL', '19/08/2026']] },
    ];
    pdfmake.addFonts(createRequire(import.meta.url)('pdfmake/fonts/Roboto'));
    pdfmake.setUrlAccessPolicy(() => false);
    pdfmake.setLocalAccessPolicy((path) => path.endsWith('.ttf'));
    const pdf = await pdfmake
      .createPdf({ defaultStyle: { fontSize }, content: tables.map((table) => ({ table })) })
      .getBuffer();
    const [filed] = returnsOf(await readPdf(pdf));
    expect(filed).toMatchObject({ folio: '123', filedOn: '2026-08-19', isCorrection: true, doubt: null });
    expect(filed?.codes).toEqual(CODES);
  });

  it('reads a correction with the date of its original and its surcharges', async () => {
    const codes = { ...CODES, 92: 3000, 93: 110_000, 795: 70_000, 94: 1_020_091 };
    const [filed] = returnsOf(
      await readPdf(compactF29Pdf({ ...FILED, codes, filedOn: '2026-10-05', originalFiledOn: '2026-08-19' })),
    );
    expect(filed).toMatchObject({
      isCorrection: true,
      filedOn: '2026-10-05',
      originalFiledOn: '2026-08-19',
      doubt: null,
    });
    expect(filed?.codes).toEqual(codes);
  });

  it.each([
    ['no movement', { 91: 0 }],
    ['postponed IVA', { 502: 500_000, 538: 500_000, 755: 500_000, 89: 0, 91: 0 }],
    ['credit to carry', { 520: 80_000, 537: 80_000, 77: 80_000, 91: 0 }],
    ['a tax that the check does not know', { 502: 1000, 538: 1000, 89: 1000, 50: 700, 595: 1700, 547: 1700, 91: 1700 }],
  ])('has no doubt about a return with %s', async (_, codes) => {
    expect(returnsOf(await readPdf(compactF29Pdf({ ...FILED, codes })))).toMatchObject([{ codes, doubt: null }]);
  });

  it.each([
    [{ 502: 900_000 }, 538],
    [{ 520: 9_500_000 }, 537],
    [{ 89: 95_000 }, 89],
    [{ 77: 5000 }, 77],
    [{ 115: 1.25 }, 62],
    [{ 151: 1450 }, 595],
    [{ 91: 97_709 }, 91],
  ])('says that it may be misread when %o does not add up', async (change, code) => {
    const reading = await readPdf(compactF29Pdf({ ...FILED, codes: { ...CODES, ...change } }));
    expect(returnsOf(reading)[0]?.doubt).toMatch(new RegExp(`leído mal.*código ${code} `));
    expect(reading.problems).toMatchObject([{ line: 1 }]);
  });

  it('works out totals that were not printed, only when the tax confirms them', async () => {
    const returnWith = async (codes: Record<string, number>) =>
      returnsOf(await readPdf(compactF29Pdf({ ...FILED, codes })))[0];
    const terms = { 502: 200_000, 510: 10_000, 520: 90_000 };
    expect(await returnWith({ ...terms, 89: 100_000, 91: 100_000 })).toMatchObject({
      codes: { 538: 190_000, 537: 90_000 },
      doubt: null,
    });
    const unconfirmed = await returnWith({ ...terms, 89: 70_000, 91: 70_000 });
    expect(unconfirmed?.doubt).toMatch(/leído mal/);
    expect(unconfirmed?.codes).not.toHaveProperty('538');
  });

  it('reads several joined in one PDF, and one that runs over two pages', async () => {
    const long = f29Texts({ ...FILED, period: '2026-08' });
    const pages = [
      f29Texts(FILED, { stackedHead: true }),
      long.filter(({ y }) => y < 200),
      long.filter(({ y }) => y >= 200),
    ];
    const reading = await readPdf(writePdf(pages));
    expect(filingsOf(reading).map(({ period }) => period)).toEqual(['2026-07', '2026-08']);
    expect(returnsOf(reading).map(({ codes }) => codes)).toEqual([CODES, CODES]);
    expect(returnsOf(reading)[1]?.lines).toMatchObject({ 48: 2, 91: 3 });
  });

  it('is refused under the name of another taxpayer', async () => {
    expect((await refusal(compactF29Pdf(FILED), 'F29_76900100-K.pdf')).message).toMatch(
      /76\.900\.100-K.*76\.900\.101-8/,
    );
  });
});

describe.each([{ old: false }, { old: true }])('the Carpeta Tributaria %o', ({ old }) => {
  const carpeta: Carpeta = {
    old,
    rut: RUT,
    name: 'VIÑA ÑIRRE LIMITADA',
    generatedOn: '2026-09-03',
    startOfActivities: '2019-03-01',
    activity: 'VENTA AL POR MENOR DE FERRETERÍA',
    months: [
      { period: '2026-08' },
      { period: '2026-07', filed: FILED },
      { period: '2026-06' },
      { period: '2026-05' },
      { period: '2026-04', filed: { folio: '8000000001', filedOn: '2026-05-12', codes: { 91: 0 } } },
    ],
  };

  it('gives its returns, its unfiled months, its date and the profile', async () => {
    const reading = await readPdf(carpetaPdf(carpeta));
    expect(reading).toMatchObject({ rut: RUT, period: null, documents: 2, generatedOn: '2026-09-03', problems: [] });
    expect(reading.profile).toEqual({
      name: carpeta.name,
      startOfActivities: '2019-03-01',
      activityType: carpeta.activity,
    });
    expect(filingsOf(reading).map(({ period, returns }) => [period, returns.map(({ codes }) => codes)])).toEqual([
      ['2026-04', [{ 91: 0 }]],
      ['2026-05', []],
      ['2026-06', []],
      ['2026-07', [CODES]],
      ['2026-08', []],
    ]);
    expect(returnsOf(reading).map(({ folio, filedOn }) => [folio, filedOn])).toEqual([
      ['8000000001', '2026-05-12'],
      ['8123456789', '2026-08-19'],
    ]);
    expect(reading.content).toMatchObject({ annotations: old ? null : [] });
  });

  it('does not call its newest month unfiled when it has no date', async () => {
    const reading = await readPdf(carpetaPdf({ ...carpeta, generatedOn: null }));
    expect(filingsOf(reading).map(({ period }) => period)).toEqual(['2026-04', '2026-05', '2026-06', '2026-07']);
    expect(reading.problems[0]?.message).toContain('agosto de 2026');
  });

  it('is refused if it holds the return of another taxpayer', async () => {
    const months = [{ period: '2026-07', filed: { ...FILED, rut: '76900100-K' } }];
    expect((await refusal(carpetaPdf({ ...carpeta, months }), 'c.pdf')).message).toMatch(
      /76\.900\.101-8.*76\.900\.100-K/,
    );
  });

  it('gives its annotations word for word, if it has that section', async () => {
    const annotations = [
      {
        date: '2026-06-30',
        title: 'No declarante de F29 en uno o más períodos',
        text: 'No registra la declaración de mayo de 2026. Debe presentarla por internet o en la oficina de su domicilio.',
      },
      { date: '2025-11-02', title: 'Domicilio por acreditar', text: 'Debe acreditar su domicilio.' },
    ];
    const placement = partsOf(await readPdf(carpetaPdf({ ...carpeta, annotations })));
    const parts = placement.ok && placement.taxpayers[0]?.parts.filter(({ kind }) => kind === 'annotations');
    expect(parts).toEqual(old ? [] : [{ kind: 'annotations', annotations }]);
  });
});

describe('other PDFs', () => {
  const page = (...lines: string[]) => lines.map((text, at) => ({ text, x: 40, y: 60 + 14 * at }));

  it.each([
    ['a scan', writePdf([[]]), 'unsupported', /escaneado/],
    [
      'an invoice',
      writePdf([page('FACTURA ELECTRÓNICA', 'RUT 76.900.101-8', 'Periodo: 05/2026', 'Total 119.000')]),
      'unknown-kind',
      /no un F29/,
    ],
    [
      'an F50',
      writePdf([[...page('FORMULARIO 50'), ...f29Texts(FILED, { top: 90 }).slice(1)]]),
      'unknown-kind',
      /no un F29/,
    ],
    ['one cut short', compactF29Pdf(FILED).subarray(0, 300), 'damaged', /dañado/],
    ['301 pages', writePdf(Array.from({ length: 301 }, () => [])), 'too-large', /300 páginas/],
  ])('says what %s seems to be', async (_, bytes, code, message) => {
    expect(await refusal(bytes, 'f29.pdf')).toMatchObject({ code, message: expect.stringMatching(message) });
  });
});
