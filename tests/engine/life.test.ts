import { describe, expect, test } from 'vitest';
import {
  APRIL,
  debtsOf,
  doc,
  f29,
  findingsOf,
  JULY,
  JUNE,
  MAY,
  month,
  noF29,
  purchases,
  run,
  sales,
} from './records.ts';
import { fees, giros } from './withholding-records.ts';

const owedIn = ({ debts }) => debts.map((debt) => `${debt.period} ${debt.class} ${debt.tax} ${debt.charges.tax}`);

const lineOf = ({ obligations }, name: string) => obligations.find(({ obligation }) => obligation === name);

describe('a person who lives on fees', () => {
  const issued = (period: string, ownWithheld: number) => {
    const report = fees(period, 0, { book: 'fees-issued' });
    return { ...report, receipts: report.receipts.map((receipt) => ({ ...receipt, ownWithheld })) };
  };
  const person = (parts, category = null) =>
    run({ rut: '15000001-7', parts, profile: { category }, asOf: '2026-09-05' });

  test('of unknown category is asked for it, and is neither flagged nor clear', () => {
    const result = person([f29(APRIL, { 152: 90_000 }), noF29(MAY)]);
    expect([debtsOf(result), result.coverage[1].f29]).toEqual([[], 'unknown']);
    expect(result.missing.map(({ input }) => input)).toContain('category');
    expect(result.caveats[0]).toContain('indica su categoría');
    expect(lineOf(result, 'returns').state).toBe('not-checked');
  });

  test('is of the first category once it has declared IVA', () => {
    expect(debtsOf(person([f29(APRIL, { 502: 19_000 }), noF29(MAY)]))).toEqual(['f29-missing 2026-05 0']);
  });

  test('owes no return for a month with nothing to hand over, which only its report shows', () => {
    const unfiled = [MAY, JUNE, JULY].map((period) => noF29(period));
    const blind = person(unfiled, 'second');
    expect(blind.coverage.map(({ f29: state }) => state)).toEqual(['not-required', 'not-required', 'not-required']);
    expect(lineOf(blind, 'returns')).toMatchObject({
      state: 'not-checked',
      toCheck: expect.stringMatching(/emitidos/),
    });
    const shown = person([...unfiled, ...[MAY, JUNE, JULY].map((period) => issued(period, 0))], 'second');
    expect(lineOf(shown, 'returns').state).toBe('clear');
  });

  test('owes the return, and its PPM, for a month with boletas that nobody withheld on', () => {
    const result = person([noF29(MAY), issued(MAY, 150_000)], 'second');
    expect(debtsOf(result)).toEqual(['f29-missing 2026-05 0', 'ppm-shortfall 2026-05 150000']);
  });

  test('has code 152 held against its report', () => {
    const declaring = (pesos: number) =>
      person([f29(MAY, { 152: pesos }), issued(MAY, 150_000), noF29(JUNE), noF29(JULY)], 'second');
    expect([declaring(150_000).unchecked, findingsOf(declaring(150_000), 'ppm-shortfall')]).toEqual([[], []]);
    expect(findingsOf(declaring(50_000), 'ppm-shortfall')).toMatchObject([{ class: 'signal', amount: 100_000 }]);
  });
});

test('a builder’s balance brought into January is owed in each month that sets it off', () => {
  const result = run([
    f29('2026-01', { 502: 300_000, 128: 1_000_000, 571: 1_000_000, 130: 700_000 }),
    f29('2026-02', { 502: 900_000, 128: 702_800, 571: 702_800 }),
  ]);
  expect(debtsOf(result)).toEqual(['carry-forward-overstated 2026-01 1000000']);
  expect(owedIn(result)).toEqual(['2026-01 determined iva 300000', '2026-02 determined iva 702800']);
});

test.each([
  [500_000, ['2026-05 determined giro 500000']],
  [100_000, ['2026-05 determined iva 200000', '2026-05 determined giro 100000']],
])('a giro of %i and its month’s tax of 300000 count once', (balance, owed) => {
  const billed = giros([{ balance, dueOn: '2026-06-22' }]);
  expect(owedIn(run([month(MAY, 900_000, 0, { 502: 600_000 }), billed]))).toEqual(owed);
});

test('a missing return owes what it withheld, until its absence is explained', () => {
  const parts = [month(MAY, 0, 0, 'none'), fees(MAY, 80_000)];
  expect(owedIn(run(parts))).toEqual(['2026-05 contingent fees 80000', '2026-05 determined late-filing 0']);
  expect(run({ parts, explained: [findingsOf(run(parts), 'f29-missing')[0].id] }).debts).toEqual([]);
});

test('each cause of an obligation carries its own pesos', () => {
  const result = run([month(MAY, 500_000, 0, 'none'), month(JUNE, 900_000, 0, { 89: 800_000 })]);
  const [missing, short] = result.debts.map(({ charges }) => charges.total.toLocaleString('es-CL'));
  expect(lineOf(result, 'iva').summary).toBe(
    `F29 no presentado: $${missing} determinados. El F29 no cuadra: $${short} determinados.`,
  );
});

test('the one invoice that equals a gap is marked', () => {
  const [gap] = findingsOf(
    run([sales(MAY, doc(70_000), doc(41_234, { folio: 77 })), purchases(MAY), f29(MAY, { 502: 70_000 })]),
    'debit-underdeclared',
  );
  expect(gap.message).toContain('N° 77');
  expect(gap.evidence.filter(({ note }) => note)).toMatchObject([{ folio: 77 }]);
});

test('a total to pay below its terms puts a return in doubt, and one above them does not', () => {
  const stating = (subtotal: number) => run([month(MAY, 900_000, 0, { 502: 500_000, 595: subtotal, 91: subtotal })]);
  expect([debtsOf(stating(400_000)), stating(400_000).coverage[0].reconciled]).toEqual([[], false]);
  expect(debtsOf(stating(600_000))).toEqual(['debit-underdeclared 2026-05 400000']);
});

test('a balance with no return before it is unchecked, unless its month is prescribed', () => {
  const parts = [f29(MAY, { 504: 900_000 })];
  expect(run(parts).unchecked).toMatchObject([{ form: 'F29', code: '504', amount: 900_000 }]);
  expect(run({ parts, asOf: '2029-07-01' }).unchecked).toEqual([]);
});
