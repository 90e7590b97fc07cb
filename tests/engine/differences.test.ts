import { describe, expect, test } from 'vitest';
import {
  APRIL,
  AUGUST,
  debtsOf,
  doc,
  f29,
  findingsOf,
  HISTORY,
  JULY,
  JUNE,
  MARCH,
  MAY,
  month,
  noF29,
  note,
  purchases,
  run,
  type Setup,
  sales,
} from './records.ts';

/** Months from May on, each with 90,000 of débito, declared this much more than registered. */
const debits = (...extras: number[]) =>
  extras.map((extra, index) => month([MAY, JUNE, JULY][index], 90_000, 0, { 502: 90_000 + extra }));

/** Months from May on, after two empty ones, each with 10,000 of crédito, claimed this much more than registered. */
const credits = (...extras: number[]) => [
  HISTORY,
  ...extras.map((extra, index) => month([MAY, JUNE, JULY, AUGUST][index], 90_000, 10_000, { 520: 10_000 + extra })),
];

describe('débito declared late', () => {
  test('leaves as a gap only what the next month did not take', () => {
    expect(debtsOf(run(debits(-5000, 3000)))).toEqual([
      'debit-underdeclared 2026-05 2000',
      'timing-difference 2026-05 379',
    ]);
    expect(debtsOf(run(debits(-5000, 4900)))).toEqual(['timing-difference 2026-05 618']);
  });

  test('is not matched two months on, nor backwards', () => {
    expect(debtsOf(run(debits(-5000, 0, 5000)))).toEqual(['debit-underdeclared 2026-05 5000']);
    expect(debtsOf(run(debits(5000, -5000)))).toEqual(['debit-underdeclared 2026-06 5000']);
  });

  test('moves the débito of the replay, and not that of the chart', () => {
    const result = run(debits(-5000, 5000));
    expect(result.replay.determined.map(({ figures }) => figures?.debit)).toEqual([85_000, 95_000]);
    expect(result.months.map(({ registeredDebit }) => registeredDebit)).toEqual([90_000, 90_000]);
  });
});

describe('a credit note deducted late', () => {
  const deducting = (...later: number[]) => [
    HISTORY,
    purchases(MAY, doc(10_000), note(4000)),
    f29(MAY, { 520: 10_000 }),
    ...later.map((amount, index) => month([JUNE, JULY, AUGUST][index], 90_000, 0, { 528: amount })),
  ];

  test('is matched in the next month and then the one after', () => {
    const result = run(deducting(1000, 5000));
    expect(debtsOf(result)).toEqual([]);
    expect(findingsOf(result, 'timing-difference').map(({ amount }) => amount)).toEqual([3000, 1000]);
  });

  test('is not matched three months on', () => {
    expect(debtsOf(run(deducting(0, 0, 4000)))).toEqual(['credit-overdeclared 2026-05 4000']);
  });
});

describe('unclaimed credit', () => {
  test('covers the next two months, and not the third', () => {
    expect(debtsOf(run(credits(-5000, 2000, 3000)))).toEqual([]);
    expect(debtsOf(run(credits(-5000, 0, 0, 5000)))).toEqual(['credit-overdeclared 2026-08 5000']);
  });

  test('is used oldest first', () => {
    expect(debtsOf(run(credits(-3000, -3000, 3000, 3000)))).toEqual([]);
  });

  test('is used once, and what is left must still pass the tolerance', () => {
    expect(debtsOf(run(credits(-3000, 3000, 500)))).toEqual(['credit-overdeclared 2026-07 500']);
    expect(debtsOf(run(credits(-3000, 3100)))).toEqual([]);
    expect(debtsOf(run(credits(-3000, 3101)))).toEqual(['credit-overdeclared 2026-06 101']);
  });

  test('is nothing within the tolerance', () => {
    expect(debtsOf(run(credits(-100, 150)))).toEqual(['credit-overdeclared 2026-06 150']);
  });

  test('leaves out common-use IVA beyond the taxed share', () => {
    // Half the sales are exempt, so of 10,000 left unclaimed only 5,000 can be claimed later.
    const may = [
      sales(MAY, doc(19_000), doc(0, { type: 34, exempt: 100_000 })),
      purchases(MAY, doc(0, { commonUseVat: 10_000 })),
    ];
    const result = run([HISTORY, may, f29(MAY, { 502: 19_000 }), month(JUNE, 90_000, 0, { 520: 8000 })]);
    expect(debtsOf(result)).toEqual(['credit-overdeclared 2026-06 3000']);
  });
});

describe('history', () => {
  const classAfter = (...earlier: Setup['parts']) =>
    findingsOf(run([...earlier, month(MAY, 90_000, 0, { 520: 3000 })]), 'credit-overdeclared')[0].class;

  test('needs purchases and a known F29 in both months before', () => {
    expect(classAfter(purchases(MARCH), noF29(MARCH), purchases(APRIL), f29(APRIL))).toBe('determined');
    expect(classAfter(month(APRIL, 0, 0))).toBe('contingent');
    expect(classAfter(purchases(MARCH), month(APRIL, 0, 0))).toBe('contingent');
    expect(classAfter(f29(MARCH), month(APRIL, 0, 0))).toBe('contingent');
  });
});
