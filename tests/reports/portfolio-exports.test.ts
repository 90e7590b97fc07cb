import { strFromU8, unzipSync } from 'fflate';
import { describe, expect, it } from 'vitest';
import { rutFromBody } from '../../lib/domain/rut.ts';
import { portfolioPdf } from '../../server/reports/portfolio-pdf.ts';
import { portfolioXlsx } from '../../server/reports/spreadsheets/portfolio-xlsx.ts';
import { pdfPages, pdfRuns, pdfText, spreadsheet } from '../support/read-back.ts';

const subject = (name: string, exposure: number | null | undefined, fields = {}) => ({
  name,
  rut: rutFromBody(76_900_101),
  sample: false,
  status: exposure === undefined ? null : 5,
  createdAt: '2026-09-01T02:30:00Z',
  dataUpdatedAt: null,
  f29: { period: '2026-11', state: 'pending' },
  filing: { period: '2026-11', state: 'overdue', overdue: 1, upToDate: false },
  covered: { period: '2024-10', monthsSince: 25 },
  sourceFailure: 'El SII no respondió.',
  assessment:
    exposure === undefined
      ? null
      : {
          asOf: '2026-03-01',
          level: exposure === null ? 'unknown' : exposure > 0 ? 'high' : 'low',
          score: exposure === null ? null : 60,
          exposure,
          contingentExposure: exposure === null ? null : 0,
          exposureByTax: exposure ? { iva: exposure - 300, ppm: 300 } : {},
          outdated: exposure ? ['records'] : [],
          provisional: false,
          findingCount: exposure ? 1 : 0,
          newFindingCount: 0,
          periodsReconciled: exposure === null ? 0 : 12,
          periodsInRange: 12,
        },
  ...fields,
});

const report = (subjects) => ({ date: '2026-12-15', selection: false, subjects });

describe('the portfolio PDF', () => {
  it.each([0, 1, 15, 10_000])('is one page for %i taxpayers with long names and billions', async (count) => {
    const names = ['W'.repeat(200), 'SOCIEDAD COMERCIAL DOMO HONDO '.repeat(6), 'Compañía Minera '.repeat(12)];
    const subjects = Array.from({ length: count }, (_, index) => subject(names[index % 3], 987_654_321_000 + index));
    const bytes = await portfolioPdf(
      report([...subjects, ...subjects.slice(0, 1).map((one) => ({ ...one, sample: true }))]),
    );
    expect(await pdfPages(bytes)).toHaveLength(1);
    const runs = await pdfRuns(bytes, 1);
    const rutColumn = runs.find(({ text }) => text === 'RUT')?.left;
    for (const run of runs.filter(({ text }) => text.endsWith('…'))) expect(run.right).toBeLessThan(rutColumn);
  });

  it('adds up only what is known, worst first, and counts what it leaves out', async () => {
    const subjects = [
      subject('Sin Datos SpA', null),
      subject('Nunca Evaluada SpA', undefined),
      subject('Mayor SpA', 9_000_000),
    ];
    const text = await pdfText(
      await portfolioPdf(report([...subjects, ...Array.from({ length: 15 }, () => subject('Menor SpA', 1000))])),
    );
    expect(text).toContain('$9.015.000');
    expect(text).toContain('IVA $9.010.200; PPM $4.800. 16 evaluaciones desactualizadas');
    expect(text).toContain('0 de 18 Con sus F29 presentados');
    expect(text).toContain('En 16 de 16 contribuyentes con resultado');
    expect(text.indexOf('Mayor SpA')).toBeLessThan(text.indexOf('Menor SpA'));
    expect(text).toContain('No se muestran 4 contribuyentes más, con $2.000');
  });

  it('prints no $0 where nothing is known', async () => {
    const unreconciled = subject('C', 0);
    unreconciled.assessment.periodsReconciled = 0;
    expect(
      await pdfText(await portfolioPdf(report([subject('A', null), subject('B', undefined), unreconciled]))),
    ).not.toMatch(/\$0/);
  });

  it('labels samples, and never adds them to real taxpayers', async () => {
    const sample = subject('Inventada SpA', 5000, { sample: true });
    expect(await pdfText(await portfolioPdf(report([sample])))).toContain('Ejemplo con datos inventados');
    const mixed = await pdfText(await portfolioPdf(report([sample, subject('Real SpA', 700)])));
    expect(mixed).toContain('deja fuera 1 contribuyente de ejemplo');
    expect(mixed).not.toMatch(/5\.[07]00/);
  });
});

describe('the portfolio spreadsheet', () => {
  it('has real numbers and dates, and empty cells for the unknown', async () => {
    const subjects = [
      subject('Limpia', 0),
      subject('Sin datos', null),
      subject('Viña Ñirre', 12_345_678_901),
      subject('Nueva', undefined),
    ];
    const { rows } = (await spreadsheet(await portfolioXlsx(report(subjects)))).Cartera;
    expect(rows.map((row) => [row.Contribuyente, row['Exposición determinada'], row['Hallazgos pendientes']])).toEqual([
      ['Viña Ñirre', 12_345_678_901, 1],
      ['Sin datos', null, null],
      ['Nueva', null, null],
      ['Limpia', 0, 0],
    ]);
    expect(rows[0]).toMatchObject({
      RUT: '76.900.101-8',
      'Determinada: PPM': 300,
      'Desactualizada porque': 'cambiaron sus datos',
      'Estado del F29': 'vencido',
      'Datos hasta': '2024-10',
      'Fecha de corte': new Date('2026-03-01T00:00:00Z'),
      'Agregado el': new Date('2026-08-31T00:00:00Z'),
    });
  });

  it('keeps text as text', async () => {
    const names = ['=HYPERLINK("http://x.example")', '+56 2', '@suma', '0012', '<b>&amp;</b>'];
    const bytes = await portfolioXlsx(report(names.map((name) => subject(name, 0, { sample: true }))));
    const { rows } = (await spreadsheet(bytes)).Cartera;
    expect(rows.map((row) => row.Contribuyente)).toEqual(names);
    expect(rows[0].Ejemplo).toBe('Ejemplo con datos inventados');
    expect(strFromU8(unzipSync(bytes)['xl/worksheets/sheet1.xml'])).not.toContain('<f>');
  });
});
