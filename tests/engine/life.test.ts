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
  taxed,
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

test('code 91 below its terms puts a return in doubt, though no other total is given', () => {
  const { findings, coverage } = run([month(MAY, 900_000, 0, { 502: 500_000, 91: 400_000 })]);
  expect([findings, coverage[0].notes]).toEqual([[], [expect.stringContaining('código 91')]]);
});

test('a missing return with no register costs 1 UTM, and its tax stays unknown', () => {
  const { findings, exposure } = run([noF29(MAY)]);
  expect(findings).toMatchObject([{ amount: 0, quantified: false }]);
  expect(exposure.byTax).toMatchObject([{ tax: 'late-filing', determined: { tax: 0, total: 72_802 } }]);
});

test('its ILA is not determined without the purchases, whose own ILA lowers it', () => {
  const unfiled = [noF29(MAY), sales(MAY, doc(190_000, taxed(25, 205_000)))];
  expect(owedIn(run(unfiled))).toEqual(['2026-05 determined late-filing 0']);
  expect(owedIn(run([...unfiled, purchases(MAY, doc(190_000, taxed(25, 150_000)))]))).toEqual([
    '2026-05 determined ila 55000',
  ]);
});

test('a late return that pays is priced on its terms where the table leaves code 91 out', () => {
  const filing = f29(MAY, { 502: 1_000_000 }, { filedOn: '2026-08-10', isCorrection: false });
  delete filing.returns[0].codes[91];
  expect(debtsOf(run([filing]))).toEqual(['f29-late 2026-05 152831']);
});

test('débito declared a month late bears no surcharges beyond that return, whatever corrects it later', () => {
  const parts = [month(MAY, 900_000, 0, { 502: 400_000 }), month(JUNE, 100_000, 0, { 502: 600_000 })];
  const corrected = f29(JUNE, { 502: 600_000, 48: 9000 }, { folio: '200', filedOn: '2026-11-10', isCorrection: true });
  // 10% and 2%, with 8 days at 7.92% and 10 at 7.70%, on 501,000.
  expect(debtsOf(run([...parts, corrected]))).toEqual(['timing-difference 2026-05 63073']);
});

test('a mixed business that takes all its credit one month is not excused by the months that it apportioned', () => {
  const mixed = (period: string, credit: number) => [
    sales(period, doc(1_900_000), { type: 34, exempt: 30_000_000, total: 30_000_000 }),
    purchases(period, doc(400_000)),
    f29(period, { 502: 1_900_000, 520: credit }),
  ];
  const result = run([mixed(APRIL, 100_000), mixed(MAY, 100_000), mixed(JUNE, 400_000)]);
  expect(debtsOf(result)).toEqual(['exempt-share-credit 2026-06 300000']);
  expect(owedIn(result)).toEqual(['2026-06 contingent iva 300000']);
});

test('a base declared with no rate, between months that pay their PPM, is a signal even in April', () => {
  const paying = (period: string, rate: number) =>
    month(period, 1_900_000, 0, { 563: 10_000_000, 115: rate, 62: rate * 100_000 });
  const result = run([paying('2026-03', 1), paying(APRIL, 0), paying(MAY, 1)]);
  expect(findingsOf(result, 'ppm-shortfall')).toMatchObject([{ class: 'signal', period: APRIL, amount: 100_000 }]);
});

test('a rise in carried credit that only an unpublished UTM would explain is unchecked', () => {
  const bringing = (pesos: number) =>
    run({ parts: [f29('2026-11', { 520: 7_280_200 }), f29('2026-12', { 504: pesos })], asOf: '2027-01-25' });
  const uncheckedIn = ({ unchecked }) => unchecked.filter(({ code }) => code === '504').map(({ amount }) => amount);
  expect([debtsOf(bringing(7_400_200)), uncheckedIn(bringing(7_400_200))]).toEqual([[], [120_000]]);
  expect(uncheckedIn(bringing(7_280_200))).toEqual([]);
});

test('the correction of a training credit above the PPM pays the difference', () => {
  const codes = { 563: 1_000_000, 115: 1, 62: 10_000, 721: 50_000, 723: 50_000 };
  expect(run([month(MAY, 190_000, 0, codes)]).corrections.returns).toMatchObject([
    { codes: { 723: 10_000, 724: 40_000, 91: 190_000 }, charges: { tax: 40_000 }, addedTax: 0 },
  ]);
});

test('the plan withdraws a balance whole, with the rise that an unpublished UTM gave it', () => {
  const parts = [
    f29('2027-01', { 128: 1_000_000, 571: 1_000_000, 130: 1_000_000 }),
    f29('2027-02', { 128: 1_004_000, 571: 1_004_000, 130: 1_004_000 }),
  ];
  expect(run({ parts, asOf: '2027-04-01' }).corrections.returns.map(({ codes }) => codes[128])).toEqual([0, 0]);
});

test('a balance with no return before it is unchecked, unless its month is prescribed', () => {
  const parts = [f29(MAY, { 504: 900_000 })];
  expect(run(parts).unchecked).toMatchObject([{ form: 'F29', code: '504', amount: 900_000 }]);
  expect(run({ parts, asOf: '2029-07-01' }).unchecked).toEqual([]);
});
