import { expect, it } from 'vitest';
import { exportName } from '../../server/reports/export-name.ts';
import { findingsXlsx } from '../../server/reports/spreadsheets/findings-xlsx.ts';
import { assessInvented } from '../support/assess-invented.ts';
import { spreadsheet } from '../support/read-back.ts';

const RECIPE = {
  seed: 3,
  lastPeriod: '2026-10',
  faults: { 'sales-left-out': ['2026-03'], 'stale-credit': ['2026-06'] },
};

it('shortens only the longest evidence past 100,000 rows, and says what it left out', async () => {
  const { assessment, evidenceOf } = await assessInvented(RECIPE, '2026-12-15');
  const [long, short] = assessment.findings;
  const inHand = long.evidenceCount;
  long.evidenceCount = 500_000;
  const limits = [];
  const bytes = await findingsXlsx({ assessment, name: null, sample: true, run: null }, (id, offset, limit) => {
    limits.push(limit);
    return evidenceOf(id, offset, limit);
  });
  expect(limits).toEqual([99_999, 99_999]);
  const { Resumen, Respaldos } = await spreadsheet(bytes);
  expect(Respaldos.rows).toHaveLength(inHand + 1 + short.evidenceCount);
  expect(Respaldos.rows[inHand].Respaldo).toMatch(/^499\.9\d\d respaldos más, fuera de esta planilla/);
  expect(Resumen.cells.filter(([title]) => title === 'Aviso').map(([, text]) => text)).toEqual([
    expect.stringContaining('Ejemplo con datos inventados'),
    expect.stringContaining('hasta 100.000 respaldos'),
  ]);
});

const sumOf = (rows, column = 'Total') => rows.reduce((sum, row) => sum + (row[column] ?? 0), 0);
const sheetsOf = async (assessment) =>
  spreadsheet(await findingsXlsx({ assessment, name: null, sample: false, run: null }, () => []));

/** At this cut-off the first omitted sale has prescribed, and the second has not. */
async function partlyPrescribed() {
  const faults = {
    'sales-left-out': ['2025-12', '2026-08'],
    'stale-credit': ['2026-09'],
    'ppm-shortfall': ['2026-09'],
  };
  return (await assessInvented({ ...RECIPE, faults }, '2029-04-01')).assessment;
}

it('adds up to the exposure, by debt and by month, leaving out what has prescribed', async () => {
  const assessment = await partlyPrescribed();
  const { overall, byTax } = assessment.exposure;
  const { determined, contingent } = byTax[0];
  const sheets = await sheetsOf(assessment);
  const ofClass = (label) => sheets.Deudas.rows.filter(({ Clase }) => Clase === label);
  expect([contingent.total, overall.determined.total - determined.total]).not.toContain(0);
  expect(sumOf(sheets.Deudas.rows, 'Impuesto prescrito (no suma)')).toBeGreaterThan(0);
  expect([
    sumOf(ofClass('Determinado')),
    sumOf(ofClass('Contingente')),
    ...ofClass(null).map(({ Total }) => Total),
  ]).toEqual([overall.determined.total, overall.contingent.total, overall.determined.total, overall.contingent.total]);
  expect(sumOf(sheets.Recálculo.rows)).toBe(determined.total);
  expect(sumOf(sheets['Recálculo contingente'].rows, 'Contingente: lo que agrega al total determinado')).toBe(
    contingent.total,
  );
});

it('lists what was not checked', async () => {
  const unchecked = [{ form: 'F29', code: '535', label: 'Importaciones', amount: 4_000_000, periods: ['2026-05'] }];
  const blindSpots = [{ topic: 'payments', text: 'los pagos' }];
  const sheets = await sheetsOf({ ...(await partlyPrescribed()), unchecked, blindSpots });
  expect(sheets['Sin revisar'].cells.slice(1)).toEqual([
    ['Importaciones', 'F29', '535', 'may 2026', 4_000_000],
    ['Los pagos', null, null, null, null],
  ]);
});

it('is named for the client and the date, whatever its name holds', () => {
  const named = (name) => exportName('evaluacion', { name, rut: '76900101-8' }, '2026-12-15');
  expect(['Viña "Ñirre" / S.A.\r\n', null].map(named)).toEqual([
    'evaluacion-vina-nirre-sa-76900101-8-2026-12-15',
    'evaluacion-76900101-8-2026-12-15',
  ]);
});
