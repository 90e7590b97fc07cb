import { describe, expect, test } from 'vitest';
import { runRule } from '../../server/tax/engine/rule.ts';
import { gatherFacts } from '../../server/tax/facts/facts.ts';
import { buildParameters } from '../../server/tax/index.ts';
import {
  APRIL,
  debtsOf,
  doc,
  f29,
  findingsOf,
  HISTORY,
  JULY,
  JUNE,
  MAY,
  month,
  noF29,
  note,
  purchases,
  register,
  run,
  sales,
  summary,
  taxed,
  unitemised,
} from './records.ts';

const owedIn = ({ debts }: ReturnType<typeof run>) =>
  debts.map((debt) => `${debt.class} ${debt.tax} ${debt.charges.tax}`);

describe('debts', () => {
  const mill = [sales(MAY, doc(190_000, taxed(19, 120_000))), purchases(MAY)];

  test('of every tax make the overall exposure, while the older fields stay IVA’s', () => {
    const result = run([...mill, f29(MAY, { 502: 90_000, 563: 1_000_000, 115: 1 })]);
    expect(owedIn(result)).toEqual(['determined iva 100000', 'determined advance-iva 120000', 'determined ppm 10000']);
    const { overall, byTax } = result.exposure;
    const { determined } = byTax[0];
    expect([overall.determined.tax, determined.tax]).toEqual([230_000, 100_000]);
    expect(byTax.reduce((total, each) => total + each.determined.total, 0)).toBe(overall.determined.total);
    expect(result.debts[0]).toMatchObject({ dueOn: '2026-06-22', prescribesOn: '2029-06-22', prescribed: false });
  });

  test('of PPM are fined as a withheld tax, in an audit too', () => {
    const parts = [month(MAY, 0, 0, { 563: 100_000_000, 115: 1 })];
    const percents = (asOf: string) =>
      (['determined', 'audit'] as const).map((kind) => {
        const { tax, indexation, fines } = run({ parts, asOf }).exposure.overall[kind];
        return Math.round((100 * fines) / (tax + indexation));
      });
    expect([percents('2026-11-30'), percents('2026-12-01')]).toEqual([
      [20, 30],
      [22, 32],
    ]);
  });

  test('of a missing return include what it kept for others, under one finding, and no minimum fine', () => {
    const result = run([
      sales(MAY, doc(190_000, taxed(19, 120_000))),
      purchases(MAY, doc(190_000, { type: 46, retainedVat: 190_000 })),
      noF29(MAY),
    ]);
    expect(debtsOf(result)).toEqual(['f29-missing 2026-05 0']);
    expect(owedIn(result)).toEqual(['determined retained-iva 190000', 'determined advance-iva 120000']);
    expect(result.findings[0].message).toMatch(/\$120\.000 de IVA anticipado.*PPM del mes no está cuantificado/);
    expect(result.debts[0].prescribesOn).toBe('2032-06-22');
  });

  test('leave with their finding once it is explained, and leave the totals once prescribed', () => {
    const parts = [...mill, f29(MAY, { 502: 190_000 })];
    expect(run({ parts, explained: [run(parts).findings[0].id] }).debts).toEqual([]);
    const later = run({ parts, asOf: '2029-06-23' });
    expect(later.debts).toMatchObject([{ prescribed: true, charges: { tax: 120_000, total: 120_000 } }]);
    expect(later.exposure.overall.determined.total).toBe(0);
  });
});

test('postponed IVA is a dated payment, and no debt', () => {
  const postponing = (period: string) => month(period, 9000, 0, { 89: 0, 91: 0, 755: 9000 });
  const result = run({ parts: [postponing(MAY), postponing(JUNE)], asOf: '2026-09-01' });
  expect(result.payments).toEqual([
    { period: MAY, amount: 9000, dueOn: '2026-08-20', state: 'unconfirmed' },
    { period: JUNE, amount: 9000, dueOn: '2026-09-21', state: 'not-due' },
  ]);
  expect(result).toMatchObject({
    debts: [],
    findings: expect.arrayContaining([
      expect.objectContaining({ rule: 'postponed-vat-unconfirmed', scoreContribution: 0 }),
    ]),
  });
});

describe('what was not checked', () => {
  test('is listed by code, less what the records back', () => {
    const bought = purchases(MAY, doc(4000, { type: 914 }), doc(0, taxed(19, 1200)), doc(0, taxed(26, 500)));
    const codes = { 535: 9000, 556: 1200, 603: 2500, 48: 300, 68: 70, 126: 800 };
    const { unchecked, blindSpots } = run([sales(MAY), bought, f29(MAY, codes), month(JUNE, 0, 0, { 48: 400 })]);
    expect(Object.fromEntries(unchecked.map(({ code, amount }) => [code, amount]))).toEqual({
      535: 5000,
      48: 700,
      68: 70,
      603: 2000,
      126: 800,
    });
    expect(unchecked.find(({ code }) => code === '48').periods).toEqual([MAY, JUNE]);
    expect([...new Set(blindSpots.map(({ topic }) => topic))].sort()).toEqual([
      'credits',
      'payments',
      'receipts',
      'withholdings',
    ]);
  });

  test('includes the boletas until the summary comes, whatever the return says', () => {
    const asked = (parts) => run(parts).missing.some(({ input }) => input === 'sales-summary');
    expect([asked([month(MAY, 9000, 0)]), asked([sales(MAY)])]).toEqual([true, true]);
    expect(asked([month(MAY, 9000, 0), summary(MAY, [{}])])).toBe(false);
  });

  test('includes a month whose liquidaciones were stored without their commission', () => {
    const result = run([unitemised(sales(MAY, doc(190_000, { type: 43 }))), purchases(MAY), f29(MAY, { 501: 19_000 })]);
    expect(debtsOf(result)).toEqual([]);
    expect(result.coverage[0]).toMatchObject({ sales: false, notes: [expect.stringContaining('liquidaciones')] });
  });
});

describe('a document that the return did not use', () => {
  const stale = purchases(MAY, doc(5000), doc(3000, { date: '2026-01-10' }));
  const claiming = (may: number, june = 0) => [
    HISTORY,
    sales(MAY, doc(90_000)),
    stale,
    f29(MAY, { 502: 90_000, 520: may }),
    month(JUNE, 0, 0, { 520: june }),
    month(JULY, 0, 0),
  ];

  test('is no finding, and is not offered as unclaimed', () => {
    const result = run(claiming(5000));
    expect([debtsOf(result), findingsOf(result, 'credit-unclaimed')]).toEqual([[], []]);
    expect(result.checks.find(({ rule }) => rule === 'stale-credit').outcome).toBe('clear');
  });

  test('stays a finding if it was used in part, or a month later', () => {
    expect(debtsOf(run(claiming(5101)))).toEqual(['stale-credit 2026-05 3000']);
    expect(debtsOf(run(claiming(5000, 3000)))).toEqual(['stale-credit 2026-05 3000']);
  });

  test('may be a repeated invoice beside a doubted one that was used', () => {
    const repeated = doc(2000, { folio: 7, date: '2026-04-10' });
    const result = run([
      purchases(APRIL, repeated),
      f29(APRIL, { 520: 2000, 502: 2000 }),
      sales(MAY, doc(90_000)),
      purchases(MAY, repeated, doc(3000, { date: '2026-01-10' })),
      f29(MAY, { 502: 90_000, 520: 3000 }),
    ]);
    expect(debtsOf(result)).toEqual(['stale-credit 2026-05 3000']);
    expect(owedIn(result)).toEqual(['contingent iva 3000']);
  });

  test('may be a late credit note', () => {
    const book = [sales(MAY, doc(9000), note(2000, { lateVat: 2000 })), summary(MAY, [{}, { type: 61 }])];
    expect(run([...book, f29(MAY, { 502: 9000 })]).findings).toEqual([]);
    expect(debtsOf(run([...book, f29(MAY, { 502: 9000, 510: 2000 })]))).toEqual(['late-credit-note 2026-05 2000']);
  });
});

describe('a return', () => {
  test('whose terms miss its totals by over 2 pesos is in doubt', () => {
    const declaring = (total: number) =>
      run([sales(MAY, doc(90_000)), purchases(MAY), f29(MAY, { 502: 9000, 538: total })]);
    expect(debtsOf(declaring(9002))).toEqual(['debit-underdeclared 2026-05 81000']);
    expect(declaring(9003)).toMatchObject({
      findings: [],
      level: 'unknown',
      coverage: [{ f29: 'filed', reconciled: false }],
    });
  });

  test('filed after the cut-off does not count at that cut-off', () => {
    const correction = f29(MAY, { 502: 9000 }, { folio: '200', filedOn: '2026-09-10', originalFiledOn: '2026-06-10' });
    const parts = [month(MAY, 9000, 0, { 502: 4000 }), correction];
    expect(debtsOf(run({ parts, asOf: '2026-09-09' }))).toEqual(['debit-underdeclared 2026-05 5000']);
    expect(debtsOf(run({ parts, asOf: '2026-09-10' }))).toEqual([]);
    expect(run({ parts, asOf: '2026-06-09' }).coverage[0].f29).toBe('unknown');
  });

  test('filed after its purchases were obtained may claim invoices that came since', () => {
    const classOn = (obtainedOn: string) =>
      run([HISTORY, register('purchases', MAY, [], { obtainedOn }), f29(MAY, { 520: 5000 }, { filedOn: '2026-06-22' })])
        .findings[0].class;
    expect([classOn('2026-06-18'), classOn('2026-06-19')]).toEqual(['contingent', 'determined']);
  });
});

test('a rule that throws, or claims pesos with no debt, is reported as not run', () => {
  const facts = gatherFacts(
    { rut: '76900101-8', profile: {}, parts: month(MAY, 0, 0), suppliers: new Map() },
    '2026-12-15',
    buildParameters(),
  );
  const throwing = () => {
    throw new Error('roto');
  };
  const undeclared = () => [{ outcome: 'flagged', periods: [MAY], lacks: [], findings: [{ period: MAY, amount: 1 }] }];
  for (const check of [throwing, undeclared])
    expect(runRule({ class: 'determined' }, facts.months, check)).toMatchObject({
      failure: expect.any(String),
      verdicts: [{ outcome: 'missing-data', periods: [MAY], findings: [] }],
    });
});
