import { describe, expect, test } from 'vitest';
import type { Sourced } from '../../server/tax/records/parts.ts';
import {
  APRIL,
  AUGUST,
  debtsOf,
  doc,
  f29,
  findingsOf,
  JUNE,
  MARCH,
  MAY,
  month,
  noF29,
  note,
  purchases,
  register,
  run,
  type Setup,
  sales,
  summary,
} from './records.ts';

const may = (...parts: (Sourced | Sourced[])[]) => run(parts).months[0];
const covered = (...parts: (Sourced | Sourced[])[]) => run(parts).coverage[0];

describe('a book is partial', () => {
  const whole = sales(MAY, doc(900), note(100));
  const partial: Record<string, Sourced[]> = {
    'with an unreadable row': [register('sales', MAY, [doc(900)], { unreadableRows: 1 })],
    'with an unreadable row in its summary': [
      whole,
      { ...summary(MAY, [{}, { type: 61 }]), unreadableRows: 1 } as Sourced,
    ],
    'with fewer documents than its summary': [whole, summary(MAY, [{ count: 2 }, { type: 61 }])],
    'with a type that its summary lacks': [whole, summary(MAY, [{}])],
    'when obtained on the last day of its month': [register('sales', MAY, [], { obtainedOn: '2026-05-31' })],
    'from single-type downloads alone': [33, 61].map((onlyType) => register('sales', MAY, [], { onlyType })),
    'from a summary of invoices alone': [summary(MAY, [{ vat: 900 }])],
  };
  test.each(Object.keys(partial))('%s', (name) => {
    const result = run([...partial[name], purchases(MAY), f29(MAY)]);
    expect(result.coverage[0]).toMatchObject({
      sales: false,
      reconciled: false,
      notes: [expect.stringContaining('Ventas')],
    });
    expect(result.months[0].registeredDebit).toBeNull();
    expect(debtsOf(result)).toEqual([]);
    expect(result.missing).toContainEqual(expect.objectContaining({ input: 'sales', periods: [MAY] }));
  });

  test('in the month of the assessment, when it has no date of its own', () => {
    expect(run({ parts: [whole], asOf: '2026-05-31' }).coverage[0].sales).toBe(false);
    expect(run({ parts: [whole], asOf: '2026-06-01' }).coverage[0].sales).toBe(true);
  });

  test("when the purchases' summary disagrees", () => {
    expect(covered(purchases(MAY, doc(900)), summary(MAY, [{ count: 2 }], 'purchases')).purchases).toBe(false);
  });
});

describe('a book is whole', () => {
  test('when empty', () => expect(may(sales(MAY)).registeredDebit).toBe(0));

  test('from single-type downloads that its summary confirms', () => {
    const download = register('sales', MAY, [doc(900)], { onlyType: 33 });
    expect(may(download, summary(MAY, [{ vat: 900 }])).registeredDebit).toBe(900);
  });

  test('from a summary that holds only boletas', () => {
    expect(may(summary(MAY, [{ type: 39, count: 80, vat: 700 }])).registeredDebit).toBe(700);
  });
});

describe('registered débito', () => {
  test('subtracts every kind of credit note, and retained IVA', () => {
    const notes = [60, 61, 106, 112].map((type) => doc(100, { type }));
    expect(may(sales(MAY, doc(9000, { retainedVat: 2000 }), doc(50, { type: 56 }), ...notes)).registeredDebit).toBe(
      6650,
    );
  });

  test('counts boletas once, from the summary or from their detail', () => {
    const detail = register('receipts', MAY, [doc(300, { type: 39 }), doc(400, { type: 39 })]);
    const totals = summary(MAY, [{ vat: 900 }, { type: 39, count: 2, vat: 700 }, { type: 48, count: 0, vat: 50 }]);
    const invoices = sales(MAY, doc(900));
    expect(may(invoices, totals).registeredDebit).toBe(1650);
    expect(may(invoices, totals, detail).registeredDebit).toBe(1650);
    expect(may(invoices, detail).registeredDebit).toBe(1600);
    expect(may(sales(MAY, doc(900), doc(700, { type: 39 })), totals, detail).registeredDebit).toBe(1650);
  });

  test('goes by the register that lists a document, whatever its date', () => {
    expect(may(sales(MAY, doc(900, { date: '2026-04-02' })))).toMatchObject({ period: MAY, registeredDebit: 900 });
  });
});

describe('declared figures', () => {
  const debits = { 502: 100_000, 513: 20_000, 717: 3000, 764: 400, 517: 50, 501: 6, 510: 1000, 734: 200 };
  const receipts = { 111: 5_000_000, 759: 700_000, 709: 40_000 };

  test('débito leaves out the boleta codes where boletas cannot be seen', () => {
    const filed = f29(MAY, { ...debits, ...receipts });
    expect(may(sales(MAY), filed).declaredDebit).toBe(122_256);
    expect(may(sales(MAY), summary(MAY, []), filed).declaredDebit).toBe(5_782_256);
    expect(may(sales(MAY), register('receipts', MAY, []), filed).declaredDebit).toBe(5_782_256);
  });

  test('crédito leaves out carried credit and imports', () => {
    const codes = { 520: 10_000, 762: 2000, 766: 300, 525: 40, 532: 5, 528: 1000, 504: 777, 535: 888 };
    expect(may(f29(MAY, codes)).declaredCredit).toBe(11_345);
  });
});

test('registered crédito is REGISTRO alone, with imports only where the return is missing', () => {
  const others = (['purchases-pending', 'purchases-claimed', 'purchases-excluded'] as const).map((book) =>
    register(book, MAY, [doc(7777)]),
  );
  const own = purchases(MAY, doc(900, { commonUseVat: 60, nonRecoverableVat: 5 }), note(100), doc(4000, { type: 914 }));
  expect(may(own, others, f29(MAY)).registeredCredit).toBe(860);
  expect(may(own, others, noF29(MAY)).registeredCredit).toBe(4860);
  expect(run([own, others, sales(MAY, doc(1))]).documents).toBe(4);
});

describe('the F29', () => {
  const filed = (debit: number, folio: string | null, filedOn: string | null) =>
    f29(MAY, { 502: debit }, { folio, filedOn });

  test('takes its values from the last one filed, in whatever order they arrive', () => {
    const dated = [filed(1, '9', '2026-06-10'), filed(2, '5', '2026-09-01')];
    const undated = [filed(1, '9', null), filed(2, '10', null)];
    for (const returns of [dated, dated.toReversed(), undated, undated.toReversed()])
      expect(may(returns).declaredDebit).toBe(2);
  });

  test('is one return where folio and date are the same, and the later arrival counts', () => {
    expect(may(filed(1, '9', '2026-06-10'), filed(2, '9', '2026-06-10')).declaredDebit).toBe(2);
  });

  test('is missing by the latest source that says so', () => {
    expect(covered(noF29(MAY, '2026-06-01')).f29).toBe('unknown');
    expect(covered(noF29(MAY, '2026-07-01'), noF29(MAY, '2026-06-01')).f29).toBe('missing');
    expect(run({ parts: [noF29(MAY, '2026-07-01')], asOf: '2026-06-28' }).coverage[0].f29).toBe('unknown');
  });

  test('raises no debt where it may be misread, and says so', () => {
    const result = run([
      sales(MAY, doc(90_000)),
      purchases(MAY),
      f29(MAY, { 538: 5000, 89: 0 }, { doubt: 'No cuadra.' }),
    ]);
    expect(result).toMatchObject({
      findings: [],
      level: 'unknown',
      exposure: { overall: { determined: { total: 0 } } },
    });
    expect(result.caveats.join()).toContain('mal leído');
    expect(result.coverage[0].notes.join()).toContain('No cuadra.');
  });
});

describe('a second file', () => {
  const first = sales(MAY, doc(900), note(100));

  test('replaces the first', () => expect(may(first, sales(MAY, doc(50))).registeredDebit).toBe(50));

  test('replaces only its type if it is a single-type download', () => {
    const result = run([first, register('sales', MAY, [doc(5000), doc(1)], { onlyType: 33 })]);
    expect(result).toMatchObject({ documents: 3, months: [{ registeredDebit: 4901 }] });
  });

  test('leaves the other rows their names and lines', () => {
    const whole = purchases(MAY, note(1, { name: 'Antes' }), doc(900, { name: 'Viña Ñirre', date: '2025-01-01' }));
    const result = run([whole, register('purchases', MAY, [], { onlyType: 61 })]);
    expect(findingsOf(result, 'stale-credit')[0].evidence).toMatchObject([{ name: 'Viña Ñirre', line: 3 }]);
  });
});

describe('the range', () => {
  const periodsOf = (setup: Setup) => run(setup).coverage.map(({ period }) => period);

  test('includes months with nothing in hand', () => {
    expect(periodsOf({ parts: [sales(MARCH), f29(MAY)] })).toEqual([MARCH, APRIL, MAY]);
  });

  test('leaves out months after the assessment, and says so', () => {
    const result = run({ parts: [month(MAY, 0, 0), month(AUGUST, 9000, 0, { 502: 0 })], asOf: '2026-07-31' });
    expect(result).toMatchObject({ coverage: [{ period: MAY }], findings: [] });
    expect(result.caveats.join()).toContain('agosto de 2026');
  });

  test('leaves out empty months outside the activity', () => {
    const parts = [noF29(MARCH), month(APRIL, 0, 0, 'none'), month(MAY, 0, 0), noF29(JUNE)];
    const profile = { startOfActivities: '2026-05-04', endOfActivities: '2026-05-29' };
    expect(periodsOf({ parts, profile })).toEqual([MAY]);
  });

  test('may be empty', () => {
    const result = run([]);
    expect(result).toMatchObject({ coverage: [], score: null, level: 'unknown', mainSuppliers: [] });
    expect(new Set(result.areas.map(({ outcome }) => outcome))).toEqual(new Set(['missing-data']));
    expect(result.missing.map(({ input }) => input)).toEqual(expect.arrayContaining(['f29', 'sales', 'purchases']));
  });
});
