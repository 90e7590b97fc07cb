import { describe, expect, test } from 'vitest';
import { describeProvisional } from '../../lib/views/figures.ts';
import {
  APRIL,
  type Doc,
  debtsOf,
  doc,
  f29,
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
  taxesOf,
} from './records.ts';

// Ten UTM are 705,880 in May, 715,060 in June, and 716,490 in July and in August.
const NOTHING = { tax: 0, indexation: 0, interest: 0, fines: 0, total: 0 };
const MILLION_OF_MAY = { tax: 1_000_000, indexation: 17_000, interest: 38_334, fines: 223_740, total: 1_279_074 };
const closed = { endOfActivities: '2020-01-01' };
/** April leaves out 10 UTM of débito, and carries them forward. */
const overstating = month(APRIL, 705_880, 705_880, { 502: 0 });

describe('carried credit', () => {
  test('turns into tax in the month when it runs out', () => {
    const result = run([overstating, month(MAY, 0, 0, { 504: 715_060 }), month(JUNE, 900_000, 0, { 504: 716_490 })]);
    expect(taxesOf(result)).toEqual([0, 0, 716_490]);
    expect(result.exposure.overstatedCarryForward).toBe(0);
    expect(debtsOf(result)).toEqual(['debit-underdeclared 2026-04 705880']);
  });

  test('is only overstated while it lasts, with no surcharges', () => {
    const { exposure } = run([overstating, month(MAY, 0, 0, { 504: 715_060 })]);
    expect(exposure).toMatchObject({ overall: { determined: NOTHING }, overstatedCarryForward: 715_060 });
  });

  test('is not overstated within its tolerance', () => {
    const overstatedBy = (gap: number) => run([month(MAY, gap, 900_000, { 502: 0 })]).exposure.overstatedCarryForward;
    expect([overstatedBy(715), overstatedBy(716)]).toEqual([0, 716]);
  });

  test('is taken as declared within its tolerance, and as allowed beyond it', () => {
    const carriedIn = (claimed: number) =>
      run([month(APRIL, 0, 705_880), month(MAY, 900_000, 0, { 504: claimed })]).replay.determined[1].figures?.carriedIn;
    expect([carriedIn(715_775), carriedIn(715_776)]).toEqual([715_775, 715_060]);
  });

  test('never lapses when a return leaves it out', () => {
    const skipping = [month(APRIL, 0, 705_880), month(MAY, 5000, 0), month(JUNE, 5000, 0)];
    const result = run([...skipping, month(JULY, 900_000, 0, { 504: 716_490 })]);
    expect(taxesOf(result)).toEqual([0, 0, 0, 0]);
    expect(debtsOf(result)).toEqual([]);
  });

  test('goes whole, spare included, into a missing month, and out of it', () => {
    const through = run([month(APRIL, 0, 705_880), month(MAY, 0, 0), month(JUNE, 900_000, 0, 'none')]);
    expect(taxesOf(through)).toEqual([0, 0, 183_510]);
    const out = run([month(APRIL, 0, 705_880, 'none'), month(MAY, 900_000, 0, { 504: 800_000 })]);
    expect(taxesOf(out)).toEqual([0, 84_940]);
  });
});

describe('tax', () => {
  test('is nothing up to 100 pesos, and never negative', () => {
    const taxIf = (paid: number) => taxesOf(run([month(MAY, 9000, 0, { 89: paid })]))[0];
    expect([taxIf(8900), taxIf(8899), taxIf(20_000)]).toEqual([0, 101, 0]);
  });

  test('is not owed where it was postponed', () => {
    expect(taxesOf(run([month(MAY, 9000, 0, { 89: 0, 755: 9000 })]))).toEqual([0]);
  });

  test('has no gap or excess where the register is lacking', () => {
    const result = run([f29(MAY, { 502: 9000, 520: 4000 })]);
    expect(result.replay.determined[0].figures).toMatchObject({ debitGap: 0, creditExcess: 0, net: 5000 });
  });
});

describe('a break', () => {
  test('trusts the next code 504, keeps the overstatement, and names the return needed', () => {
    const result = run([overstating, month(JUNE, 900_000, 0, { 504: 716_490 })]);
    expect(taxesOf(result)).toEqual([0, null, 0]);
    expect(result.exposure.overstatedCarryForward).toBe(705_880);
    expect(result.caveats.join()).toContain('el F29 de mayo de 2026');
  });

  test('adds its overstatement to the last one', () => {
    const result = run([overstating, month(JUNE, 5000, 9000, { 502: 0 })]);
    expect(result.exposure.overstatedCarryForward).toBe(710_880);
  });

  test('starts a missing month from 0', () => {
    expect(taxesOf(run([month(APRIL, 0, 705_880), month(JUNE, 9000, 0, 'none')]))).toEqual([0, null, 9000]);
  });

  test('is also a missing return without a register, whose amount is unknown', () => {
    const result = run([sales(MAY, doc(9000)), noF29(MAY)]);
    expect(taxesOf(result)).toEqual([null]);
    expect(result.findings[0]).toMatchObject({ rule: 'f29-missing', amount: 0, quantified: false });
    expect(result.level).not.toBe('low');
  });
});

describe('the first replay', () => {
  const repeating = (claimed: number) => [
    [sales(APRIL), purchases(APRIL, doc(5000, { folio: 7 })), f29(APRIL, { 502: 5000, 520: 5000 })],
    [sales(MAY, doc(90_000)), purchases(MAY, doc(5000, { folio: 7 })), f29(MAY, { 502: 90_000, 520: claimed })],
  ];

  test('takes a repeated invoice out of the crédito, so it costs nothing unless claimed', () => {
    expect(run([month(MARCH, 0, 0), ...repeating(5000)]).exposure.overall.determined.tax).toBe(5000);
    expect(run([month(MARCH, 0, 0), ...repeating(0)]).exposure.overall.determined.tax).toBe(0);
  });

  test('without history, counts only what the repeated invoice adds', () => {
    const { determined, contingent } = run(repeating(8000)).exposure.overall;
    expect([determined.tax, contingent.tax]).toEqual([5000, 3000]);
  });

  test('leaves out a gap that may belong to third parties', () => {
    const { exposure } = run([sales(MAY, doc(1_000_000, { type: 43 })), purchases(MAY), f29(MAY)]);
    expect(exposure.overall).toMatchObject({ determined: NOTHING, contingent: MILLION_OF_MAY });
  });
});

describe('the second replay', () => {
  const contingentTax = (bought: Doc[], claimed: number, setup: Partial<Setup> = {}) => {
    const may = [sales(MAY, doc(90_000)), purchases(MAY, ...bought), f29(MAY, { 502: 90_000, 520: claimed })];
    return run({ parts: [HISTORY, may], ...setup }).exposure.overall.contingent.tax;
  };

  test('takes from a document the largest of its amounts, once', () => {
    expect(contingentTax([doc(5000, { net: 10_000, date: '2025-01-01' })], 5000, { supplier: closed })).toBe(5000);
    expect(contingentTax([doc(5000, { net: 10_000 }), note(1000)], 4000, { supplier: closed })).toBe(4000);
  });

  test('takes no more than its IVA', () => {
    expect(contingentTax([doc(1000, { net: 10_000, nonRecoverableVat: 9000 }), doc(9000)], 10_000)).toBe(1000);
  });

  test('charges nothing for doubtful credit that was not claimed', () => {
    expect(contingentTax([doc(5000, { date: '2025-01-01' })], 0)).toBe(0);
  });

  test('does not take again what the first replay took', () => {
    const twice = doc(5000, { folio: 7, date: '2026-02-10' });
    const april = [purchases(APRIL, twice), f29(APRIL, { 502: 5000, 520: 5000 })];
    const { exposure } = run([month(MARCH, 0, 0), april, purchases(MAY, twice), f29(MAY, { 502: 90_000, 520: 5000 })]);
    expect([exposure.overall.determined.tax, exposure.overall.contingent.tax]).toEqual([5000, 0]);
  });

  test('raises the débito for a low rate and a late credit note', () => {
    const old = sales('2025-10', doc(9000, { folio: 70 }));
    const may = sales(MAY, doc(10_000, { net: 100_000 }), note(4000, { referenceType: 33, referenceFolio: '70' }));
    expect(run([old, may, f29(MAY, { 502: 10_000, 510: 4000 })]).exposure.overall.contingent.tax).toBe(13_000);
  });

  test('lowers the crédito by all the common-use IVA beyond the taxed share', () => {
    const sold = sales(MAY, doc(19_000), doc(0, { type: 34, exempt: 300_000 }));
    const result = run([
      HISTORY,
      sold,
      purchases(MAY, doc(0, { commonUseVat: 10_000 })),
      f29(MAY, { 502: 19_000, 520: 6000 }),
    ]);
    expect(debtsOf(result)).toEqual(['common-use-credit 2026-05 3500']);
    expect(result.exposure.overall.contingent.tax).toBe(3500);
  });

  test('corrects a missing month, whose fine for not filing is no IVA', () => {
    const { exposure } = run({ parts: [month(MAY, 10_000, 10_000, 'none')], supplier: closed });
    expect(exposure.overall.determined).toEqual({ ...NOTHING, fines: 72_802, total: 72_802 });
    expect(exposure.overall.contingent).toEqual({
      tax: 10_000,
      indexation: 170,
      interest: 383,
      fines: 2237,
      total: 12_790,
    });
  });
});

describe('surcharges', () => {
  const owing = [month(MAY, 1_000_000, 0, { 502: 0 })];

  // 114.13 / 112.18 is 1.7%; 8 days at 7.92% and 168 at 7.70%; 10% + 6 × 2%, or 20% + 6 × 2% in an audit.
  test('are as if paid on the day of the assessment', () => {
    const { exposure } = run(owing);
    expect(exposure.overall.determined).toEqual(MILLION_OF_MAY);
    expect(exposure.overall.audit).toEqual({ ...MILLION_OF_MAY, fines: 325_440, total: 1_380_774 });
  });

  test('do not run until the deadline has passed, with a notice that they can still be avoided', () => {
    const onTheDay = run({ parts: owing, asOf: '2026-06-22' });
    expect(onTheDay.exposure.overall.determined).toMatchObject({ interest: 0, fines: 0, total: 1_000_000 });
    expect(onTheDay.caveats).toContainEqual(expect.stringContaining('a más tardar el 22-06-2026'));
    expect(run({ parts: owing, asOf: '2026-06-23' }).exposure.overall.determined.total).toBe(1_100_220);
  });

  test('have no negative indexation', () => {
    expect(
      run({ parts: [month('2025-06', 1_000_000, 0, { 502: 0 })], asOf: '2025-08-15' }).exposure.overall.determined
        .indexation,
    ).toBe(0);
  });
});

describe('prescription', () => {
  const filed = month('2023-10', 9000, 0, { 502: 0, 563: 1_000_000, 115: 1 });
  const missing = month('2020-10', 9000, 0, 'none');

  test('comes three years after the deadline, or six for a missing return, and the findings stay', () => {
    for (const parts of [[filed], [missing]]) {
      const [onTheDay, after] = [run({ parts, asOf: '2026-11-20' }), run({ parts, asOf: '2026-11-21' })];
      expect(onTheDay.exposure.byTax[0]).toMatchObject({ tax: 'iva', determined: { tax: 9000 } });
      expect(after.exposure.overall).toMatchObject({ determined: NOTHING, audit: NOTHING });
      expect(debtsOf(after)).toEqual(debtsOf(onTheDay));
      expect(after.findings.map(({ prescribed }) => prescribed)).not.toContain(false);
      expect(after.score).toBe(0);
    }
  });

  test('does not reach tax that arises later from a prescribed month', () => {
    // 10 UTM of November 2023, carried into December's value.
    const parts = [month('2023-10', 639_600, 639_600, { 502: 0 }), month('2023-11', 900_000, 0, { 504: 642_160 })];
    expect(run(parts).exposure.overall.determined.tax).toBe(642_160);
  });

  test('keeps months older than the tables from making anything provisional or owed', () => {
    const result = run([month('2017-05', 0, 9_000_000), month('2017-06', 9_500_000, 0, { 504: 9_040_000 })]);
    expect(result).toMatchObject({ exposure: { provisional: false } });
    expect([debtsOf(result), taxesOf(result)]).toEqual([[], [0, 0]]);
  });
});

test('PPM, retentions and lateness count in the determined exposure', () => {
  const retaining = purchases(MAY, doc(1900, { type: 46, retainedVat: 1900 }));
  const filed = f29(MAY, { 502: 1900, 520: 1900, 563: 1_000_000, 115: 1 }, { filedOn: '2026-07-01' });
  const { exposure } = run([sales(MAY, doc(1900)), retaining, filed]);
  expect(exposure.overall.determined).toMatchObject({ tax: 1900 + 10_000, total: 88_022 });
  expect(exposure.byTax.map(({ tax }) => tax)).not.toContain('iva');
  expect(exposure.byTax.at(-1)).toMatchObject({ tax: 'late-filing', determined: { tax: 0, fines: 72_802 } });
});

describe('a table that has run out', () => {
  const parts = [month(MAY, 1_000_000, 0, { 502: 0 })];

  test('lends its last value from 1 January 2027, and one notice names it', () => {
    expect(run({ parts, asOf: '2026-12-31' }).exposure.provisional).toBe(false);
    const { exposure, caveats } = run({ parts, asOf: '2027-01-01' });
    expect(exposure).toMatchObject({ provisional: true, provisionalTables: ['ipc', 'interest'] });
    // 8 days at 7.92% and 185 at 7.70%, on 1,017,000.
    expect(exposure.overall.determined).toMatchObject({ indexation: 17_000, interest: 42_032 });
    expect(caveats.filter((notice) => /provisional.*Interés.*IPC/.test(notice))).toHaveLength(1);
  });

  test('is mended by added values', () => {
    const added = [
      { table: 'ipc', key: '2026-11', value: 115, source: 'INE' },
      { table: 'interest', key: '2027-01', value: 9, source: 'SII' },
    ] as const;
    const { exposure } = run({ parts, asOf: '2027-01-01', added: [...added] });
    expect(exposure).toMatchObject({
      provisional: false,
      overall: { determined: { indexation: 25_000, interest: 42_400 } },
    });
  });

  test('says how little is at stake where only the interest rate lacks', () => {
    const utm = { table: 'utm', key: '2027-01', value: 73_020, source: 'SII' } as const;
    const { exposure } = run({ parts, asOf: '2027-01-30', added: [utm] });
    const onePointUp = run({ parts, asOf: '2027-01-30', added: [utm, { ...utm, table: 'interest', value: 8.7 }] });
    expect(onePointUp.exposure.overall.determined.total - exposure.overall.determined.total).toBe(850);
    expect(describeProvisional(exposure)).toMatch(/solo en los intereses.*unos \$850 la exposición determinada\.$/);
  });

  test('matters only where a figure needs it', () => {
    expect(run({ parts: [month(MAY, 9000, 0)], asOf: '2027-03-01' }).exposure.provisional).toBe(false);
    expect(run({ parts: [month(MAY, 0, 0, 'none')], asOf: '2027-03-01' }).exposure.provisionalTables).toEqual(['utm']);
  });
});

test('credit carried through a prescribed month at a guessed UTM makes the exposure provisional', () => {
  const parts = [month('2027-01', 0, 50_000), month('2027-02', 0, 0, { 504: 90_000 })];
  const { exposure } = run({ parts, asOf: '2031-01-01' });
  expect(exposure.overstatedCarryForward).toBeGreaterThan(0);
  expect(exposure.provisionalTables).toEqual(['utm']);
});
