import { describe, expect, it } from 'vitest';
import { partsOf } from '../../server/tax/intake/index.ts';
import {
  FEES_NAME,
  feePage,
  feeReport,
  feeRows,
  type GiroRow,
  girosText,
  payrollCsv,
  payrollName,
  WAGE,
} from '../support/withholding-files.ts';
import { workbookOf } from '../support/workbook.ts';
import { linesOf, RUT, read, refusal } from './reading.ts';

const csv = (rows: unknown[][], separator = ';') =>
  rows.map((row) => row.map((cell) => (/[\n,]/.test(String(cell)) ? `"${cell}"` : cell)).join(separator));

describe('the report of boletas received', () => {
  const BOLETAS = [{ name: '<img src=x> "LA" PEÑA' }, { state: 'ANULADA' }, { withheld: 30_500 }];
  const rows = () => feeRows(RUT, '2026-05', BOLETAS);

  it('gives its taxpayer, month and boletas from the page that the SII names .xls', async () => {
    const reading = await read(feePage(rows()), FEES_NAME);
    expect(reading).toMatchObject({ kind: 'fees', rut: RUT, period: '2026-05', documents: 3, problems: [], notes: [] });
    expect(reading.profile).toEqual({ name: 'VIÑA ÑIRRE SPA' });
    expect(reading.content).toMatchObject({
      book: 'fees-received',
      partial: null,
      receipts: [
        { line: 4, folio: 1, date: '2026-05-15', name: '<img src=x> "LA" PEÑA', gross: 100_000, withheld: 15_250 },
        { annulled: true },
        { annulled: false, withheld: 30_500, paid: 169_500 },
      ],
    });
  });

  it('reads the same once saved as a workbook or a CSV', async () => {
    const [[title = ''] = [], ...rest] = rows();
    const titleInRows = [
      ...String(title)
        .split('\n')
        .map((line) => [line]),
      ...rest,
    ];
    const outcome = async (input: Uint8Array | string[]) => {
      const { rut, period, problems, content } = await read(input, 'honorarios');
      return JSON.stringify({ rut, period, problems, content }).replace(/"line":\d+/g, '');
    };
    const original = await outcome(feePage(rows()));
    for (const saved of [await workbookOf({ a: rows() }), csv(rows()), csv(rows(), ','), csv(titleInRows, '\t')])
      expect(await outcome(saved)).toBe(original);
  });

  it.each([
    ['lost a row', (all: unknown[][]) => all.toSpliced(3, 1), 'sus filas no suman sus totales', 6],
    ['was cut short', (all: unknown[][]) => all.slice(0, -2), 'el informe termina antes de su fila de totales', 5],
    ['has a bad amount', (all: unknown[][]) => all.with(3, all[3].with(8, '15,5')), 'hay 1 fila ilegible', 4],
  ])('is partial, and says where, when it %s', async (_, damage, partial, line) => {
    const reading = await read(csv(damage(rows()).with(0, [`RUT: ${RUT} mes 5 de 2026`])), FEES_NAME);
    expect([reading.content, linesOf(reading)]).toMatchObject([{ partial }, [line]]);
  });

  it('counts an unknown state as valid, with a note', async () => {
    const states = [{ state: 'ANULACION PENDIENTE' }, { state: 'OBSERVADO RECEPTOR' }];
    const { content, notes } = await read(feeReport(RUT, '2026-05', states), FEES_NAME);
    expect(content).toMatchObject({ partial: null, receipts: [{ annulled: false }, { annulled: false }] });
    expect(notes).toEqual([expect.stringMatching(/\(«ANULACION PENDIENTE»\) se contaron como vigentes/)]);
  });

  it('knows a month with none, and asks for the month once the title is gone', async () => {
    expect(await read(feeReport(RUT, '2026-05', []), FEES_NAME)).toMatchObject({ content: { partial: null } });
    const untitled = await read(csv(rows().slice(2)), FEES_NAME);
    expect(partsOf(untitled, { rut: RUT })).toMatchObject({
      code: 'needs-period',
      message: expect.stringContaining('mayo de 2026'),
    });
  });

  it('tells the boletas issued from those received, and who pays each retention', async () => {
    const issued = [
      ['N°', 'Estado', 'Fecha', 'Rut', 'Brutos', 'Ret. Emisor', 'Ret. Receptor', 'Líquidos'],
      [7, 'VIGENTE', '15/05/2026', RUT, 200_000, 30_500, 0, 169_500],
      [8, 'VIGENTE', '16/05/2026', RUT, 100_000, 0, 15_250, 84_750],
    ];
    expect((await read(feePage(issued), FEES_NAME)).content).toMatchObject({
      book: 'fees-issued',
      partial: null,
      receipts: [
        { ownWithheld: 30_500, withheld: 0 },
        { ownWithheld: 0, withheld: 15_250 },
      ],
    });
    const underReceiver = (withheld: number) => {
      const rows = feeRows(RUT, '2026-05', [{ withheld }]);
      rows[1][4] = 'Receptor';
      return read(feePage(rows), FEES_NAME);
    };
    expect((await underReceiver(15_250)).content).toMatchObject({ book: 'fees-issued', partial: null });
    expect((await underReceiver(0)).content).toMatchObject({ partial: expect.stringContaining('emisor') });
  });

  it('reads «Sin Datos» as a month with none, and a folio beside a row counter', async () => {
    const none = feeRows(RUT, '2026-05', []).toSpliced(3, 0, ['Sin Datos']);
    expect(await read(feePage(none), FEES_NAME)).toMatchObject({ documents: 0, problems: [] });
    const rows = [1, 2].map((counter) => `${counter};77;15/05/2026;VIGENTE;${RUT};100000;15250;84750`);
    expect((await read(['N°;Folio;Fecha;Estado;Rut;Bruto;Retenido;Pagado', ...rows], 'h.csv')).documents).toBe(1);
  });

  it('refuses a page with no such table', async () => {
    expect((await refusal(feePage([['RUT'], [RUT]]), FEES_NAME)).message).toMatch(/sesión vencida/);
    expect((await refusal('<div>'.repeat(200_000), FEES_NAME)).message).toMatch(/mal formada/);
  });
});

describe('the payroll book', () => {
  it('adds what a recalculation withheld or gave back, with or without the codes', async () => {
    const headings = [
      'Rut trabajador(1101)',
      'Impuesto retenido por remuneraciones(3161)',
      'Diferencia impuesto reliquidación remun. devengadas en este período(3165)',
      'Total haberes(5201)',
      'Total aportes empleador(5410)',
    ].join(';');
    const rows = ['16300400-K;40000;5000;2000000;90000', '16300401-8;30000;-1000;1000000;50000'];
    for (const header of [headings, headings.replace(/\(\d+\)/g, '')])
      expect((await read([header, ...rows], 'lre.csv')).content).toMatchObject({ tax: 74_000, cost: 3_140_000 });
  });

  const WORKERS = [{ tax: 41_000, loan: 9000 }, { tax: 0 }, { tax: '12.500', severanceTax: 500 }];

  it.each([payrollName(RUT, '2026-05'), '769001018_202605 (1).csv', 'LRE 76.900.101-8 mayo 2026.csv'])(
    'gives only what it withheld, for the employer and month of %s',
    async (name) => {
      const reading = await read(payrollCsv(WORKERS), name);
      expect(reading).toMatchObject({ kind: 'payroll', rut: RUT, period: '2026-05', problems: [] });
      expect(reading.content).toEqual({
        kind: 'payroll',
        workers: 3,
        tax: 54_000,
        loan: 9000,
        cost: null,
        unreadableRows: 0,
      });
    },
  );

  it("keeps no worker's RUT or pay, even in a problem", async () => {
    const reading = await read(payrollCsv([{ tax: `${WAGE},5` }, { tax: `;${WAGE}` }, { tax: 7 }]), 'libro.csv');
    expect([reading.content, linesOf(reading)]).toMatchObject([{ tax: 7, unreadableRows: 2 }, [2, 3]]);
    expect(JSON.stringify(reading)).not.toMatch(/1\.?873\.?451|16\.?300\.?40/);
  });

  it('skips a row of totals, and names the column of the tax if it is gone', async () => {
    for (const label of ['Total', ''])
      expect((await read(`${payrollCsv(WORKERS)}${label};;;53500;500;;9000;;`)).content).toMatchObject({
        tax: 54_000,
        unreadableRows: 0,
      });
    expect((await refusal(payrollCsv(WORKERS).replace('3161', '3167'))).message).toMatch(/le falta «.*\(3161\)»/);
  });
});

describe('the table of giros', () => {
  const GIROS: GiroRow[] = [
    ['Abril 2026', 501, '20/07/2026', '$1.234.567'],
    ['Mayo 2026', 502, '20/08/2026', '$0'],
  ];

  it('is read as copied from the screen, or from the saved page', async () => {
    const page = feePage(
      girosText(GIROS)
        .split('\n')
        .map((line) => line.split('\t')),
    );
    for (const input of [girosText(GIROS), girosText(GIROS).replace(/^(?=Abril|Mayo)/gm, '\t'), page])
      expect(await read(input, 'giros.txt')).toMatchObject({
        kind: 'giros',
        problems: [],
        content: {
          partial: null,
          giros: [
            { period: '2026-04', folio: 501, form: 29, dueOn: '2026-07-20', balance: 1_234_567 },
            { state: 'Vigente', balance: 0 },
          ],
        },
      });
  });

  it('is partial with fewer rows than the page counted, or a balance that is blank or not in pesos', async () => {
    const partialOf = async (text: string) => ((await read(text, 'g')).content as { partial: string }).partial;
    expect(await partialOf(girosText(GIROS, 3))).toBe('el SII encontró 3 giros y la tabla trae 2');
    expect(await partialOf(girosText(GIROS).replace('$0', ''))).toBe('hay 1 fila ilegible');
    const unsplit = girosText(GIROS, 0).replace(/^Abril.*/m, (row) => row.replaceAll('\t', ' '));
    expect(await partialOf(unsplit)).toBe('hay 1 fila ilegible');
    expect(await partialOf(girosText(GIROS).replace('Pesos', 'USD'))).toBe('hay 1 fila ilegible');
  });

  it('may say only that there are none, which hides no table below it', async () => {
    expect(await read('Se encontraron 0 Giro(s)', 'g')).toMatchObject({ kind: 'giros', documents: 0 });
    expect(await read(`Se encontraron 0 Giro(s)\n${girosText(GIROS)}`, 'g')).toMatchObject({ documents: 2 });
  });
});
