import { describe, expect, test } from 'vitest';
import { correctionPlan } from '../../lib/contracts/correction-plan.ts';
import { chargesOf } from '../../server/tax/engine/surcharges.ts';
import { reliefOn } from '../../server/tax/forms/f29/corrections/cost.ts';
import { assess, buildParameters, planCorrections } from '../../server/tax/index.ts';
import { inventFiles, TRADES } from '../../server/tax/invented/index.ts';
import { siiDate } from '../../server/tax/invented/register-csv.ts';
import { asFiles } from './nasty/as-files.ts';
import { diceOf } from './nasty/dice.ts';
import { readFiles } from './nasty/read-files.ts';
import { withSetOffs } from './nasty/set-offs.ts';
import { nastyTaxpayer } from './nasty/taxpayer.ts';
import { APRIL, doc, f29, HISTORY, JULY, JUNE, MAY, month, note, purchases, run, sales, summary } from './records.ts';
import { giros } from './withholding-records.ts';

const parameters = buildParameters();
const planOf = (parts, options = {}) =>
  correctionPlan.parse(
    planCorrections(
      { rut: '76900101-8', profile: {}, parts: parts.flat(), suppliers: new Map() },
      '2026-12-15',
      parameters,
      options,
    ),
  );
const changesOf = ({ changes }) =>
  Object.fromEntries(changes.map(({ code, declared, correct }) => [code, [declared, correct]]));

describe('the plan', () => {
  // May's excess is carried through June, and runs out in July.
  const chain = [
    HISTORY,
    month(MAY, 0, 1_000_000, { 520: 1_715_060 }),
    month(JUNE, 0, 0, { 504: 1_718_143 }),
    month(JULY, 3_000_000, 0, { 504: 1_718_143 }),
  ];

  test('corrects every month that a wrong credit ran through, and only the last one pays', () => {
    const { corrections, exposure } = run(chain);
    expect(corrections.returns.map(({ period, charges }) => [period, charges.total])).toEqual([
      [MAY, 0],
      [JUNE, 0],
      [JULY, exposure.overall.determined.total],
    ]);
    expect(changesOf(corrections.returns[0])).toMatchObject({
      520: [1_715_060, 1_000_000],
      77: [1_715_060, 1_000_000],
    });
    expect(corrections.returns[1]).toMatchObject({
      notOnline: null,
      notes: [expect.stringContaining('solo cambia el remanente')],
    });
    expect(corrections.returns[2].codes[91] - (3_000_000 - 1_718_143)).toBe(exposure.overall.determined.tax);
  });

  test('leaves an explained finding alone, and a prescribed month', () => {
    expect(run({ parts: chain, explained: run(chain).findings.map(({ id }) => id) }).corrections.returns).toEqual([]);
    expect(run({ parts: chain, asOf: '2029-06-23' }).corrections.returns.map(({ period }) => period)).toEqual([
      JUNE,
      JULY,
    ]);
  });

  test('gives a gap to the line of the document type that is short', () => {
    const [planned] = planOf([month(MAY, 9000, 0), summary(MAY, [{}, { type: 39, count: 7, vat: 4000 }])]).returns;
    expect(changesOf(planned)).toEqual({
      110: [0, 7],
      111: [0, 4000],
      538: [9000, 13_000],
      89: [9000, 13_000],
      91: [9000, 13_000],
    });
  });

  test('drafts a missing return, and shows its PPM apart', () => {
    const [planned] = planOf([
      month(MAY, 190_000, 0, { 563: 1_000_000, 115: 1, 62: 10_000 }),
      month(JUNE, 380_000, 0, 'none'),
    ]).returns;
    expect(planned).toMatchObject({
      period: JUNE,
      kind: 'original',
      charges: { tax: 380_000 },
      addedTax: 20_000,
      codes: { 91: 400_000 },
    });
  });

  test.each([
    ['at its own rate', { 563: 6_000_000, 115: 1, 62: 60_000 }, 10_000_000, 40_000],
    ['at the last rate declared', {}, 4_000_000, 80_000],
    ['only as far as they are lacking', { 563: 10_000_000, 115: 1, 62: 100_000 }, 10_000_000, 0],
    ['not while it is suspended', { 30: 5_000_000 }, undefined, 0],
  ])('adds omitted sales to the PPM %s, and to every total', (_, codes, base, addedTax) => {
    const { returns, cost } = planOf([
      month(APRIL, 0, 0, { 115: 2 }),
      month(MAY, 1_900_000, 0, { 502: 1_140_000, ...codes }),
    ]);
    const [{ charges, addedSurcharges }] = returns;
    expect([returns[0].codes[563], returns[0].addedTax, charges.tax]).toEqual([base, addedTax, 760_000]);
    expect(addedSurcharges > 0).toBe(addedTax > 0);
    expect(cost.voluntary.total).toBe(charges.total + addedTax + addedSurcharges);
    expect(cost.audit.tax).toBe(760_000 + addedTax);
  });

  test('takes débito out of the month that declared it late, and shows the refund', () => {
    const { returns } = planOf([
      month(MAY, 900_000, 0, { 502: 500_000 }),
      month(JUNE, 0, 0),
      month(JULY, 100_000, 0, { 502: 500_000 }),
    ]);
    expect(returns).toMatchObject([
      { period: MAY, charges: { tax: 400_000 }, refund: 0 },
      { period: JULY, codes: { 502: 100_000 }, refund: 400_000, notOnline: expect.stringContaining('91') },
    ]);
  });

  test("pays a debt once, though a builder's balance absorbs it for a month", () => {
    const { returns, cost } = planOf([
      month(MAY, 900_000, 0, { 502: 500_000, 126: 1_000_000, 571: 1_000_000, 130: 500_000 }),
      month(JUNE, 800_000, 0, { 128: 500_000, 571: 500_000 }),
    ]);
    expect(returns[0].codes).toMatchObject({ 130: 100_000, 91: 0 });
    expect(returns[1].codes[128]).toBeLessThan(102_000);
    expect(cost.voluntary.tax).toBe(400_000);
  });

  test('does not correct what a giro already bills', () => {
    const { returns, otherSteps } = planOf([month(MAY, 900_000, 0, { 502: 500_000 }), giros([{ balance: 400_000 }])]);
    expect([returns, otherSteps.length]).toEqual([[], 1]);
  });

  test('never prices prescription as a saving', () => {
    const parts = [month('2023-11', 1_000_000, 0, { 502: 0 })];
    const today = planOf(parts).cost;
    expect(today.waiting.every(({ charges }) => charges.total > today.voluntary.total)).toBe(true);
    expect(planOf(parts, { paidOn: '2027-06-01' }).cost.voluntary.tax).toBe(1_000_000);
    expect(today.scale).toBeNull();
  });

  test('offers the scale of condonación on the fine and the spread alone', () => {
    // Due on 22 June, and paid 176 days later, in the sixth month.
    const { voluntary, scale } = planOf([month(MAY, 1_000_000, 0, { 502: 0 })]).cost;
    const spread = ((voluntary.tax + voluntary.indexation) * 176 * 0.035) / 360;
    expect(voluntary.total - scale).toBeCloseTo(voluntary.fines * 0.5 + spread * 0.55, -1);
  });

  test('takes a contingent finding only once it is picked', () => {
    const parts = [
      sales(MAY, doc(9000), note(2000, { lateVat: 2000 })),
      purchases(MAY),
      f29(MAY, { 502: 9000, 510: 2000 }),
    ];
    const { returns, optional } = planOf(parts);
    expect(returns).toEqual([]);
    const conceded = planOf(parts, { picked: [optional[0].findingId] });
    expect(changesOf(conceded.returns[0])).toMatchObject({ 510: [2000, 0], 89: [7000, 9000] });
    expect(conceded.cost.voluntary.tax).toBe(2000);
  });

  test('says when a correction cannot be filed online', () => {
    const [planned] = planOf([month(MAY, 9000, 50_000, { 502: 4000, 77: 0 })]).returns;
    expect(planned.notOnline).toContain('código 77');
  });

  test('is priced on a payment date, against waiting, an audit and a waiver', () => {
    const parts = [month(MAY, 1_000_000, 0, { 502: 0 })];
    const { cost } = planOf(parts, { paidOn: '2026-12-31', waiver: { interest: 50, fines: 100 } });
    const { overall } = run({ parts, asOf: '2026-12-31' }).exposure;
    expect(cost).toMatchObject({
      voluntary: overall.determined,
      audit: overall.audit,
      relief: null,
      provisional: false,
    });
    expect(cost.waived).toMatchObject({ fines: 0, interest: Math.floor(overall.determined.interest / 2) });
    expect(cost.waiting.map(({ on, charges }) => [on, charges.total > cost.voluntary.total])).toEqual([
      ['2027-03-31', true],
      ['2027-12-31', true],
    ]);
    expect(planOf(parts, { paidOn: '2027-02-01' }).cost.provisional).toBe(true);
  });
});

test('Ley 21.850 gives its published example, for the debts, dates and taxpayers that it covers', () => {
  const debt = { dueOn: '2025-12-22', prescribed: false, charges: chargesOf(2_000_000, 0, 600_000, 400_000) };
  expect(reliefOn([debt], '2027-04-15')).toMatchObject({
    cash: { total: 2_080_000 },
    agreement: { total: 2_130_000, downPayment: 200_000 },
  });
  expect(reliefOn([debt], '2027-04-16')).toBeNull();
  expect(reliefOn([debt], '2026-12-15', 'large')).toBeNull();
  expect(reliefOn([{ ...debt, dueOn: '2026-01-20' }], '2026-12-15')).toBeNull();
});

describe('once the plan is filed, through the real readers', () => {
  const STAY = ['f29-late', 'giro-unpaid', 'duplicate-document'];

  async function expectLaws(files: string[][], asOf: string, label: string, pickAll = false) {
    const records = await readFiles(files);
    const before = assess(records, asOf, parameters).assessment;
    const picked = before.findings.filter((finding) => finding.class === 'contingent').map(({ id }) => id);
    const { returns } = pickAll ? planCorrections(records, asOf, parameters, { picked }) : before.corrections;
    const isOpen = (finding) => finding.class === 'determined' && !finding.prescribed;
    if (!pickAll) {
      expect(
        returns.reduce((total, { charges }) => total + charges.tax, 0),
        label,
      ).toBe(before.exposure.overall.determined.tax);
      if (!before.findings.some((finding) => finding.class === 'determined')) expect(returns, label).toEqual([]);
    }
    // No return can be drafted from half a register, nor filed for a prescribed month.
    const undraftable = before.findings.some((finding) => isOpen(finding) && !finding.quantified);
    if (undraftable || before.replay.determined.some(({ prescribed }) => prescribed)) return 0;

    const rows = returns.flatMap(({ period, codes }) =>
      Object.entries(codes).map(
        ([code, value]) => `${records.rut};${period};99999999999;${siiDate(asOf)};${code};${value}`,
      ),
    );
    if (rows.length === 0) return 0;
    const table = ['F29_nuevos.csv', ['RUT;Periodo;Folio;Fecha Presentacion;Codigo;Valor', ...rows].join('\n')];
    const after = assess(await readFiles([...files, table]), asOf, parameters).assessment;
    expect(
      after.findings.filter((finding) => isOpen(finding) && !STAY.includes(finding.rule)).map(({ message }) => message),
      label,
    ).toEqual([]);
    expect(after.coverage.filter(({ reconciled }) => reconciled).length, label).toBe(
      before.coverage.filter(({ reconciled }) => reconciled).length,
    );
    // Beside an excess that may be lawful, a repeated invoice counts until it leaves the register.
    const repeatsBesideExcess = after.findings.some(
      ({ rule, period }) =>
        rule === 'duplicate-document' &&
        before.findings.some(
          (other) => other.period === period && other.rule === 'credit-overdeclared' && other.class === 'contingent',
        ),
    );
    if (repeatsBesideExcess && !pickAll) return 0;
    expect([after.exposure.overall.determined.tax, after.exposure.overstatedCarryForward], label).toEqual([0, 0]);
    expect(after.corrections.returns, label).toEqual([]);
    // An original may raise doubts that its absence did not.
    if (pickAll && returns.every(({ kind }) => kind === 'correction'))
      expect(after.exposure.overall.contingent.tax, label).toBe(0);
    return 1;
  }

  test.each([false, true])(
    'nothing determined is left of heaped faults (contingent ones picked: %s)',
    async (pickAll) => {
      let filed = 0;
      for (let seed = 1; seed <= 50; seed++) {
        const taxpayer = withSetOffs(nastyTaxpayer(seed, true), seed);
        filed += await expectLaws(asFiles(taxpayer), taxpayer.asOf, `seed ${seed}`, pickAll);
      }
      expect(filed).toBeGreaterThan(10);
    },
  );

  test('nor of any trade', async () => {
    const FAULTS = [
      'sales-left-out',
      'credit-overclaimed',
      'return-missing',
      'carry-forward-overstated',
      'debit-put-off',
      'balance-overstated',
      'arithmetic',
      'ppm-shortfall',
      'training-beyond-ppm',
      'repeated-invoice',
      'ila-undeclared',
      'advance-undeclared',
      'retention-undeclared',
    ];
    let filed = 0;
    for (const [seed, trade] of Object.keys(TRADES).entries()) {
      const dice = diceOf(seed);
      const faults = Object.fromEntries(FAULTS.map((fault) => [fault, [`2026-0${dice.integer(4, 9)}`]]));
      const recipe = {
        seed,
        lastPeriod: '2026-10',
        months: 9,
        documentsPerMonth: 10,
        faults,
        trades: [trade, dice.pick('drinks', 'mill', 'foreign-services')],
      };
      const files = [...inventFiles(recipe)].map(({ name, bytes }) => [name, new TextDecoder().decode(bytes)]);
      filed += await expectLaws(files, '2026-12-15', trade);
    }
    expect(filed).toBe(Object.keys(TRADES).length);
  });
});
