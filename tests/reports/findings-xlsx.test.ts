import { expect, it } from 'vitest';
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
    'Ejemplo con datos inventados',
    expect.stringContaining('hasta 100.000 respaldos'),
  ]);
});
