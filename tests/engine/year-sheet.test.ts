import { expect, test } from 'vitest';
import { periodRange } from '../../lib/domain/period.ts';
import { yearReport } from '../../lib/views/year-sheet.ts';
import { reportXlsx } from '../../server/reports/spreadsheets/workbook.ts';
import { gatherFacts } from '../../server/tax/facts/facts.ts';
import { yearEndFactor } from '../../server/tax/forms/f22/rates.ts';
import { buildParameters, sheetOf as yearSheet } from '../../server/tax/index.ts';
import { spreadsheet } from '../support/read-back.ts';
import { f29, month, noF29 } from './records.ts';

const RUT = '76900101-8';

const sheetOf = (parts, { year = 2025, profile = {}, added = [] } = {}) =>
  yearSheet(
    gatherFacts({ rut: RUT, profile, parts: parts.flat(), suppliers: new Map() }, '2026-12-15', buildParameters(added)),
    year,
  );

const column = (sheet, key) => sheet.sections.flatMap(({ columns }) => columns).find((each) => each.key === key);

const wholeYear = (codes = {}) =>
  periodRange('2025-01', '2025-12').map((period) => month(period, 190_000, 19_000, codes[period]));

test.each([
  [2022, [1125, 1111, 1108, 1088, 1073, 1060, 1050, 1036, 1024, 1015, 1010, 1000]],
  [2023, [1045, 1037, 1037, 1026, 1023, 1022, 1023, 1020, 1019, 1012, 1007, 1000]],
  [2024, [1047, 1040, 1034, 1030, 1025, 1022, 1023, 1016, 1013, 1012, 1003, 1000]],
  [2025, [1036, 1026, 1022, 1016, 1014, 1012, 1017, 1008, 1007, 1003, 1003, 1000]],
])('the factors of what was paid in each month of %i', (year, factors) => {
  const months = periodRange(`${year}-01`, `${year}-12`);
  expect(months.map((paidIn) => yearEndFactor(paidIn, year, buildParameters()))).toEqual(factors);
});

test("code 36 rounds each month by itself, as in the SII's example", () => {
  const sheet = sheetOf(wholeYear({ '2025-09': { 62: 237_500 }, '2025-10': { 62: 32_500 } }));
  expect(column(sheet, 'ppmIndexed').values.slice(8, 10)).toEqual([238_213, 32_598]);
  expect(sheet.headlines).toContainEqual(
    expect.objectContaining({ key: 'ppmIndexed', total: 270_811, complete: true }),
  );
  expect(sheet.provisional).toBeNull();
});

test("a PPM takes the factor of the month it was paid in, and a withholding its own period's", () => {
  const late = f29('2025-02', { 62: 100_000 }, { filedOn: '2025-08-05' });
  const sheet = sheetOf([
    f29('2025-01', { 62: 100_000, 151: 100_000, 48: 100_000 }),
    late,
    f29('2025-11', { 152: 100_000 }),
  ]);
  const { values } = column(sheet, 'ppmIndexed');
  expect([values[0], values[1], values[10]]).toEqual([102_600, 100_800, 100_000]);
  expect(['feesIndexed', 'wagesIndexed'].map((key) => column(sheet, key).total)).toEqual([103_600, 103_600]);
});

test('an unknown month is no zero, and makes its total partial; one before the activity is', () => {
  const parts = [month('2025-09', 190_000, 0), month('2025-10', 190_000, 0, { 111: 500 }), noF29('2025-11')];
  const sheet = sheetOf(parts, { profile: { startOfActivities: '2025-09-03' } });
  expect(column(sheet, 'sales')).toMatchObject({ total: 1_000_000, complete: false });
  expect(column(sheet, 'sales').values.slice(7)).toEqual([0, 1_000_000, null, null, null]);
  expect(sheet.missing.slice(0, 5).map(({ title, periods }) => [title.split(/[:,]/)[0], ...periods])).toEqual([
    ['F29 que no se presentó', '2025-11'],
    ['Formulario 29', '2025-12'],
    ['Registro de ventas completo', '2025-11', '2025-12'],
    ['Resumen de ventas', '2025-10'],
    ['Registro de compras completo', '2025-11', '2025-12'],
  ]);
  expect(sheetOf([]).headlines.map(({ total }) => total)).toEqual([null, null, null, null, null]);
});

test("December's training and builders' balances are headlines", () => {
  const left = sheetOf(wholeYear({ '2025-11': { 724: 900 }, '2025-12': { 724: 500, 130: 7000 } })).headlines;
  expect(left.filter(({ key }) => key.endsWith('Left')).map(({ total }) => total)).toEqual([500, 7000]);
});

test("factors are provisional until November's IPC is known", () => {
  const sheet = sheetOf([month('2026-01', 0, 0)], { year: 2026 });
  expect(sheet.provisional).toContain('noviembre de 2026');
  expect(sheet.deadlines.map(({ date }) => date)).toEqual(['2027-03-29', '2027-03-29', '2027-04-30']);
  const added = [{ table: 'ipc', key: '2026-11', value: 114.5 }];
  expect(sheetOf([month('2026-01', 0, 0)], { year: 2026, added }).provisional).toBeNull();
});

test('the spreadsheet holds the same figures as numbers, and says which totals are partial', async () => {
  const sheet = sheetOf([f29('2025-09', { 62: 237_500 })]);
  const book = JSON.stringify(
    await spreadsheet(await reportXlsx(yearReport(sheet, { name: '=1+1', rut: RUT, sample: false }))),
  );
  for (const text of [/238213/, /1\.003/, /código 36 del F22\), parcial/, /"=1\+1"/]) expect(book).toMatch(text);
});
