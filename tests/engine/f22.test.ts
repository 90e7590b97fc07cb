import { describe, expect, test } from 'vitest';
import { correctionPlan } from '../../lib/contracts/correction-plan.ts';
import { estimate as contract, yearSummary } from '../../lib/contracts/year.ts';
import { formatPesos } from '../../lib/domain/pesos.ts';
import { describeOffer, f22View } from '../../lib/views/estimate.ts';
import { describeAdded, knownCost } from '../../lib/views/plan-reading.ts';
import { yearProgress } from '../../server/features/closing/year-step.ts';
import { clientLetter } from '../../server/reports/client/client-report.ts';
import { withTotals } from '../../server/tax/engine/form.ts';
import { withSurcharges } from '../../server/tax/engine/surcharges.ts';
import { gatherFacts } from '../../server/tax/facts/facts.ts';
import { F22, investedIn } from '../../server/tax/forms/f22/lines.ts';
import * as rates from '../../server/tax/forms/f22/rates.ts';
import {
  buildParameters,
  estimateF22,
  planCorrections,
  readTypedIntoYear,
  summarizeYear,
} from '../../server/tax/index.ts';
import { doc, f29, month, noF29, purchases, run, sales, summary } from './records.ts';
import { giros, payroll } from './withholding-records.ts';
import { f22, filedYear, formOf, HONEST, INDEXED_PPM, noF22, returnOf, yearOfMonths } from './year-records.ts';

const parameters = buildParameters();

const factsOf = (parts, { asOf = '2026-12-15', rut = '76900101-8', ...profile } = {}) =>
  gatherFacts(
    { rut, profile: { regime: 'pro-pyme', ...profile }, parts: parts.flat(), suppliers: new Map() },
    asOf,
    parameters,
  );

const typedAs = (codes) =>
  Object.fromEntries(Object.entries(codes).map(([code, value]) => [code, { value, by: null, at: null }]));

function estimate(parts, typed = {}, { year = 2025, ...setup } = {}) {
  const result = estimateF22(factsOf(parts, setup), year, typedAs(typed));
  return 'draft' in result ? { ...contract.parse(result.draft), evidenceOf: result.evidenceOf } : result;
}

const TYPED = { 1411: 30_000_000, 1426: 0 };

const withoutMay = (months) => [
  ...months.flat().filter(({ kind, period }) => kind !== 'filing' || period !== '2025-05'),
  noF29('2025-05'),
];

describe('published figures', () => {
  const factorsOf = (year, length) =>
    Array.from({ length }, (_, at) =>
      rates.yearEndFactor(`${year}-${String(at + 1).padStart(2, '0')}`, year, parameters),
    );

  test("the SII's example of 14 D N°3, tax year 2026", () => {
    const given = {
      ...{ 1400: 95_000_000, 1817: 8_000_000, 1401: 11_849_859, 1587: 5_000_000, 1588: 200_936, 1409: 22_000_000 },
      ...{ 1818: 2_000_000, 1411: 8_505_000, 1412: 1_000_000, 1413: 2_000_000, 1415: 860_000, 1419: 280_000 },
      ...{ 1422: 2_440_000, 1424: 201_000, 841: 1_481_232, 1704: 16_000_000 },
    };
    const invested = investedIn(withTotals(formOf(2025), given));
    const incentive = rates.allowedIncentive(invested, 2025, parameters);
    const ppm = rates.indexed(237_500, 1003) + rates.indexed(32_500, 1003);
    expect([invested, incentive]).toEqual([64_764_795, 32_382_398]);
    expect(withTotals(formOf(2025), { ...given, 1432: incentive, 1904: ppm })).toMatchObject({
      ...{ 1410: 120_050_795, 1430: 39_286_000, 1431: 2_440_000, 1729: 83_204_795, 1440: 50_822_397 },
      ...{ 20: 4_871_568, 36: 270_811 },
    });
  });

  test("the SII's example of 14 D N°8", () => {
    const { pesos } = rates.assetCredit(rates.indexed(8_000_000, 1007), 3000, 2025, parameters);
    const given = {
      ...{ 1600: 95_000_000, 1819: 8_000_000, 1604: 710_000, 1605: 155_349, 1606: 5_000_000, 1607: 901_936 },
      ...{ 1608: 1_050_012, 1609: pesos, 1614: 22_000_000, 1820: 2_000_000, 1616: 8_505_000, 1617: 1_000_000 },
      ...{ 1618: 8_000_000, 1620: 860_000, 1622: 280_000, 1625: 201_000 },
    };
    expect(withTotals(formOf(2025), given)).toMatchObject({
      1609: 483_360,
      1610: 111_300_657,
      1629: 42_846_000,
      1630: 68_454_657,
    });
  });

  test("the SII's example of the general regime, and of an owner's balance", () => {
    expect(rates.allowedIncentive(20_197_952, 2025, parameters)).toBe(10_098_976);
    expect(withTotals(formOf(2025), { 1109: 89_190_933, 1111: 3_399_428 })[1113]).toBe(20_682_124);
    expect(withTotals(formOf(2025), { 31: 982_976, 1645: 135_406 })).toMatchObject({ 305: 847_570, 90: 847_570 });
  });

  test("the SII's indexation of the balance, and its limits", () => {
    expect([2021, 2022, 2023, 2024, 2025].map((year) => rates.balanceIndexation(year, parameters))).toEqual([
      42, 21, 11, 18, 12,
    ]);
    expect([2023, 2024, 2025].map((year) => rates.allowedIncentive(1e12, year, parameters))).toEqual([
      183_946_800, 192_083_450, 198_639_800,
    ]);
    expect(rates.utaOf(2025, parameters)).toBe(834_504);
  });

  test("the SII's running factors of 2026, to October's IPC", () => {
    expect(factorsOf(2026, 10)).toEqual([1045, 1040, 1040, 1031, 1017, 1016, 1016, 1015, 1009, 1005]);
  });

  test.each([
    [
      2026,
      { 1400: 300_000_000, 1409: 220_000_000, 1904: 375_000 },
      { 1440: 80_000_000, 20: 10_000_000, 305: 9_625_000 },
    ],
    [2025, { 1400: 60_000_000 }, { 1410: 60_024_750, 1430: 57_650_000, 1440: 2_724_750, 20: 340_594, 305: -1_484_156 }],
    [2025, { 1400: 50_000_000 }, { 1440: -7_275_250, 305: -1_824_750 }],
  ])("other authors' examples: a payment, a refund and a loss (%#)", (year, given, expected) => {
    const shared = {
      1588: 24_750,
      1409: 30_000_000,
      1411: 21_000_000,
      1415: 4_800_000,
      1424: 1_500_000,
      1422: 350_000,
      1904: 1_824_750,
    };
    expect(withTotals(formOf(year), { ...(year === 2025 && shared), ...given })).toMatchObject(expected);
  });

  test("the SII's example, filed with its equity codes, adds up and has just the incentive that it may", () => {
    const filed = {
      ...{ 1400: 120_050_795, 1409: 36_846_000, 1422: 2_440_000, 841: 1_481_232, 1704: 16_000_000, 1432: 32_382_398 },
      ...{ 1445: 54_030_000, 1726: 720_000, 1379: 2_781_987, 1545: 116_732_808, 1720: 132_732_808, 1500: 101_972_808 },
    };
    const amountsWith = (changes) => run([f22('2025', { ...filed, ...changes })]).findings.map(({ amount }) => amount);
    expect(f22('2025', filed).returns[0].codes).toMatchObject({ 1729: 83_204_795, 20: 4_871_568, 1500: 101_972_808 });
    expect([amountsWith({}), amountsWith({ 1432: 32_390_398 })]).toEqual([[], [1000]]);
  });

  // No late return was published: these were worked out apart, by one calculator's method.
  test.each([
    [2025, '2026-05-20', 1_012_000, { indexation: 10_120, fines: 102_212, interest: 4497 }],
    [2025, '2026-10-15', 1_012_000, { indexation: 31_372, fines: 125_205, interest: 37_881 }],
    [2024, '2026-12-15', 1_018_000, { indexation: 66_170, fines: 325_251, interest: 141_377 }],
  ])('a balance of a million for %i, paid on %s', (year, paidOn, toPay, surcharges) => {
    expect(withTotals(formOf(year), { 31: 1_000_000 })[91]).toBe(toPay);
    const terms = { fine: 'own', dueOn: `${year + 1}-04-30`, parameters };
    expect(withSurcharges(toPay, terms, paidOn)).toMatchObject(surcharges);
  });

  test("the SII's factors of 2024 and 2025", () => {
    expect([2024, 2025].map((year) => factorsOf(year, 12))).toEqual([
      [1047, 1040, 1034, 1030, 1025, 1022, 1023, 1016, 1013, 1012, 1003, 1000],
      [1036, 1026, 1022, 1016, 1014, 1012, 1017, 1008, 1007, 1003, 1003, 1000],
    ]);
  });

  test('the rates turn on their years and limits', () => {
    expect([2023, 2024, 2027, 2028].map((year) => rates.taxRate('pro-pyme', year))).toEqual([10, 12.5, 12.5, 15]);
    expect([2026, 2027, 2028, 2029].map((year) => rates.taxRate('general', year))).toEqual([27, 25.5, 24, 23]);
    expect([25_000, 40_000, 100_000, 100_001].map((uf) => rates.assetCredit(1e6, uf, 2025, parameters).pesos)).toEqual([
      60_000, 48_000, 40_000, 0,
    ]);
    expect([50_000, 50_001].map((uf) => rates.proPymePpmRate('pro-pyme', '2027-01', uf))).toEqual([0.125, 0.25]);
    expect([50_000, 50_001].map((uf) => rates.proPymePpmRate('pro-pyme-transparent', '2027-01', uf))).toEqual([
      0.2, 0.5,
    ]);
  });
});

describe('the estimate', () => {
  test('asks for wages and the loss, and ends in what to pay', () => {
    expect(estimate(yearOfMonths())).toMatchObject({ unknown: ['1411', '1426'], complete: false });
    const done = estimate(yearOfMonths(), TYPED);
    expect(done).toMatchObject({ complete: true, codes: HONEST, provisional: [], soFar: null, dueOn: '2026-04-30' });
    expect(done.codes[305]).toBe(Math.round(done.base / 8) - INDEXED_PPM);
    expect(done.toPay).toBe(done.codes[305] + Math.round(done.codes[305] * 0.012));
    const evidence = done.evidenceOf('1400').slice(0, 99);
    expect(evidence.map(({ kind }) => kind)).toEqual([...Array(12).fill('note'), ...Array(12).fill('document')]);
  });

  test.each([
    ['sales', (part) => part.book === 'sales', ['1400']],
    ['purchases', (part) => part.book === 'purchases', ['1409', '1413']],
    ['F29', (part) => part.kind === 'filing', ['1400', '1412', '1588', '1904']],
  ])("an absent month's %s is no zero", (_name, absent, unknown) => {
    const parts = yearOfMonths()
      .flat()
      .filter((part) => !(part.period === '2025-05' && absent(part)));
    expect(estimate(parts, TYPED)).toMatchObject({
      unknown,
      complete: false,
      missing: expect.arrayContaining([expect.objectContaining({ period: '2025-05' })]),
    });
  });

  test('boletas and fees that a return declares need their own record', () => {
    const parts = yearOfMonths(2025, { '2025-03': { 111: 19_000, 151: 14_500 } });
    expect(estimate(parts, TYPED).unknown).toEqual(['1400', '1412']);
    const seen = summary('2025-03', [
      { net: 10_000_000, vat: 1_900_000 },
      { type: 39, net: 100_000, vat: 19_000 },
    ]);
    expect(estimate([...parts, seen], { ...TYPED, 1412: 100_000 }).codes[1400]).toBe(120_100_000);
  });

  test('takes wages from twelve payroll books, and the loss from the F22 before, which also gives the regime', () => {
    const books = yearOfMonths().map(([{ period }]) => ({ ...payroll(period, 0), cost: 1_000_000 }));
    const parts = [...yearOfMonths(), f22('2024', { 1400: 1000, 1409: 6000 })];
    expect(estimate([...parts, books], {}, { regime: null })).toMatchObject({
      complete: true,
      codes: { 1411: 12_000_000, 1426: 5000 },
    });
    expect(estimate([...parts, books.slice(1)]).unknown).toEqual(['1411']);
  });

  test('of a first year starts with its activities, and with no loss', () => {
    const first = estimate(yearOfMonths().slice(9), { 1411: 0 }, { startOfActivities: '2025-10-03' });
    expect(first).toMatchObject({ complete: true, codes: { 1400: 30_000_000 } });
  });

  test('of a running year is the year so far, and marks what needs an unpublished index', () => {
    expect(estimate(yearOfMonths(2026).slice(0, 10), TYPED, { year: 2026 })).toMatchObject({
      ...{ complete: true, soFar: '2026-10', codes: { 1400: 100_000_000 } },
      provisional: ['1588', '1904', '36', '39'],
    });
  });

  test('of a transparent firm gives what its owners carry, and no payment or refund', () => {
    expect(estimate(yearOfMonths(), { 1616: 0, 1627: 0, 1411: 5 }, { regime: 'pro-pyme-transparent' })).toMatchObject({
      ...{ complete: true, toPay: 0, refund: 0, base: 72_000_000 + HONEST[1588] },
      owners: { ppm: INDEXED_PPM },
    });
  });

  test("of a transparent firm does not take its owners' unknown PPM for 0", () => {
    const parts = yearOfMonths()
      .flat()
      .filter(({ kind, period }) => kind !== 'filing' || period !== '2025-05');
    const view = f22View(estimate(parts, { 1600: 5 }, { regime: 'pro-pyme-transparent' }));
    expect(view.results[1]).toMatchObject({ title: 'PPM para los dueños', pesos: null });
  });

  test('asks for the fees of an unfiled month only where it pays fees', () => {
    const unknownWith = (codes) =>
      estimate(withoutMay(yearOfMonths(2025, codes)), TYPED, { issuesNoReceipts: true }).unknown;
    expect([unknownWith({}), unknownWith({ '2025-03': { 151: 14_500 } })]).toEqual([[], ['1412']]);
  });

  test('past its deadline says that it has no surcharges, and that the incentive had to be chosen by then', () => {
    const said = (asOf) => JSON.stringify(f22View(estimate(yearOfMonths(), TYPED, { asOf })));
    expect(said('2026-04-30')).not.toMatch(/sin recargos|ya venció/);
    expect(said('2026-05-01')).toMatch(/ya venció.*sin recargos/);
  });

  test('asks for an unknown regime, and says that the general one has none', () => {
    expect(estimate(yearOfMonths(), {}, { regime: null }).code).toBe('regime-unknown');
    expect(estimate(yearOfMonths(), {}, { regime: 'general' })).toMatchObject({
      code: 'no-estimate',
      message: expect.stringContaining('balance'),
    });
  });

  test("refuses a total, and the other regime's code", () => {
    const read = (code) => readTypedIntoYear([[code, '5']], 'pro-pyme', 2025).ok;
    expect(['1411', '1410', '305', '39', '1616'].map(read)).toEqual([true, false, false, false, false]);
  });

  test('takes withdrawals and the asset credit under their other codes', () => {
    expect(readTypedIntoYear([['1704', '5']], 'pro-pyme', 2025).values).toEqual(new Map([['1479', 5]]));
    expect(readTypedIntoYear([['366', '5']], 'pro-pyme-transparent', 2025).values).toEqual(new Map([['1609', 5]]));
    expect(readTypedIntoYear([['1411', '5']], 'pro-pyme-transparent', 2025).message).toContain('transparente');
  });

  const withOffers = [
    ...yearOfMonths(2025, { '2025-12': { 721: 300_000, 723: 12_500, 724: 287_500 } }),
    purchases(
      '2025-12',
      doc(760_000),
      doc(1_900_000, { fixedAssetNet: 10_000_000, fixedAssetVat: 1_900_000, category: 4 }),
    ),
  ];

  test('offers what would lower the tax with its true saving, and applies none by itself', () => {
    const typed = { ...TYPED, 1479: 2_000_000 };
    const plain = estimate(withOffers, typed);
    expect(plain.offers.map(({ code, applied }) => [code, applied])).toEqual([
      ['1432', 0],
      ['366', 0],
      ['82', 0],
    ]);
    for (const { code, value, saving } of plain.offers)
      expect(plain.codes[305] - estimate(withOffers, { ...typed, [code]: value }).codes[305], code).toBe(saving);
    expect(plain.offers[1]).toMatchObject({ value: 600_000, saving: 525_000 });
    expect(estimate(withOffers, TYPED).offers[0].needs).toBe('1479');
    expect(estimate(withOffers, { ...typed, 1432: 40_000_000 }).remarks).toMatchObject([{ key: 'over-1432' }]);
  });

  test('says how much of an offer is in use, and calls no typed line a computed 0', () => {
    const done = estimate(withOffers, { ...TYPED, 1479: 0, 1432: 1000 });
    const line = done.sections.flatMap(({ lines }) => lines).find(({ code }) => code === '1432');
    expect([line.value, line.computed, done.complete]).toEqual([1000, null, true]);
    expect(describeOffer(done.offers[0])).toMatch(/^Lleva \$1\.000\. Con /);
    const atALoss = estimate(withOffers, { ...TYPED, 1411: 900_000_000, 1432: 1000 });
    expect(describeOffer(atALoss.offers[0])).toContain('no corresponde');
  });

  test.each(['pro-pyme', 'pro-pyme-transparent'])('of a %s, filed as it stands, raises no finding', (regime) => {
    for (const wages of [0, 30_000_000, 61_900_000, 500_000_000]) {
      let typed = { 1411: wages, 1616: wages, 1479: 3_000_001 };
      const parts = [
        ...withOffers,
        f22('2024', regime === 'pro-pyme' ? { 1400: 1, 1409: 70_001 } : { 1600: 1, 1614: 70_001 }),
      ];
      for (const { code } of estimate(parts, typed, { regime }).offers.toReversed())
        typed = {
          ...typed,
          [code]: estimate(parts, typed, { regime }).offers.find((each) => each.code === code)?.value ?? 0,
        };
      const { codes, complete } = estimate(parts, typed, { regime });
      const { findings, checks } = run([...parts, returnOf('2025', codes)]);
      expect([complete, findings.filter(({ area }) => area === 'renta')]).toEqual([true, []]);
      expect(checks.find(({ rule }) => rule === 'f22-ppm-overclaimed').clear).toContain('2025');
    }
  });
});

describe('a filed F22', () => {
  const incomeOf = ({ obligations }) => obligations.find(({ obligation }) => obligation === 'income');

  test('owes from 30 April, with five months before its fine grows', () => {
    const { parts } = filedYear({ 1904: INDEXED_PPM + 1_000_000 });
    const debtOn = (asOf) => run({ parts, asOf }).debts[0];
    expect(debtOn('2026-09-30')).toMatchObject({
      tax: 'income',
      period: '2025',
      dueOn: '2026-04-30',
      prescribesOn: '2029-04-30',
    });
    const percents = ['2026-09-30', '2026-10-15']
      .map(debtOn)
      .map(({ charges }) => (100 * charges.fines) / (charges.tax + charges.indexation));
    expect(percents.map(Math.round)).toEqual([10, 12]);
    expect(debtOn('2026-10-15').charges.indexation).toBe(31_000);
    expect(run({ parts, asOf: '2029-05-01' }).exposure.overall.determined.total).toBe(0);
  });

  test('that is missing costs 1 UTM, for six years', () => {
    const result = run([...yearOfMonths(), noF22('2025')]);
    expect(result.debts).toMatchObject([
      { period: '2025', prescribesOn: '2032-04-30', charges: { tax: 0, total: 72_802 } },
    ]);
    expect(incomeOf(result).state).toBe('flagged');
  });

  test('that does not add up raises no debt, and says why', () => {
    const { codes } = f22('2025', { ...HONEST, 1904: 9_000_000 }).returns[0];
    const result = run([...yearOfMonths(), returnOf('2025', { ...codes, 1409: 1 })]);
    expect(result.debts).toEqual([]);
    expect(incomeOf(result)).toMatchObject({
      state: 'not-checked',
      toCheck: expect.stringContaining('el código 1430'),
    });
  });

  test('that is not in hand leaves the year not checked, and changes nothing else', () => {
    const [without, filed] = [run(yearOfMonths()), run(filedYear().parts)];
    expect(incomeOf(without)).toMatchObject({ state: 'not-checked', toCheck: 'Falta: F22 por la renta de 2025.' });
    for (const key of ['score', 'exposure', 'coverage', 'findings']) expect(without[key]).toEqual(filed[key]);
    expect(filed.unchecked.filter(({ form }) => form === 'F22').map(({ code }) => code)).toEqual(['1409', '1411']);
  });

  test('collects an unpaid PPM, which then owes only its surcharges', () => {
    const months = yearOfMonths(2025, { '2025-11': { 62: 0 } });
    const [before, after] = [[], [f22('2025', { ...HONEST, 1904: INDEXED_PPM - 12_500 })]].map(
      (more) => run([...months, ...more]).exposure.overall.determined,
    );
    expect(after).toEqual({ ...before, tax: 0, total: before.total - 12_500 });
  });

  test.each([
    ['a transparent firm', { 1600: 120_000_000, 1904: INDEXED_PPM }],
    ['a form that shows only 36', { 1400: 120_000_000, 36: INDEXED_PPM }],
  ])('of %s that credits an unpaid PPM, and is not charged for it, leaves that PPM owed', (_name, codes) => {
    const months = yearOfMonths(2025, { '2025-11': { 62: 0 } });
    expect(run([...months, f22('2025', codes)]).exposure.overall.determined.tax).toBe(12_500);
  });

  test('with no date counts only once its year has ended', () => {
    const parts = [f22('2026', { 1400: 10_000_000, 1432: 9_000_000 }, { filedOn: null })];
    expect(['2026-12-31', '2027-05-03'].map((asOf) => run({ parts, asOf }).findings.length)).toEqual([0, 1]);
  });

  test('counts in years what it lacks', () => {
    expect(incomeOf(run([f22('2024', { 1400: 1 }), f22('2025', { 1400: 1 })])).toCheck).toContain('2 años');
  });

  test.each([
    ['of the general regime', 1109, { 1657: 120_000_000, 1661: 48_000_000 }],
    ['without its box', 18, {}],
  ])('%s names as unchecked what lowers its base', (_name, code, rest) => {
    const uncheckedAt = (base) =>
      run([...yearOfMonths(), f22('2025', { ...rest, [code]: base })]).unchecked.find((each) => +each.code === code);
    expect(uncheckedAt(40_000_000).amount - uncheckedAt(41_000_000).amount).toBe(1_000_000);
  });

  test.each([
    ['Pro Pyme', HONEST],
    ['transparent', { 1600: 120_000_000, 1607: HONEST[1588], 1614: 48_000_000, 1904: INDEXED_PPM }],
  ])('of a %s gains a finding or an unchecked amount when any line pays less', (_regime, honest) => {
    const months = yearOfMonths();
    const outcomeOf = (codes) => {
      const filed = f22('2025', codes);
      const { 305: result = 0, 1630: base = 0 } = filed.returns[0].codes;
      return { filed, pays: result + base };
    };
    const noticedIn = ({ filed }) => {
      const { findings, unchecked } = run([...months, filed]);
      return findings.length + unchecked.reduce((total, { amount }) => total + amount, 0);
    };
    const original = outcomeOf(honest);
    const otherBox = 1400 in honest ? /recuadro (22|12)/ : /recuadro (17|12)/;
    const cheaper = F22.lines
      .filter(({ terms, section }) => !terms && !otherBox.test(section))
      .flatMap(({ code }) => [1000, -1000].map((change) => [code, (honest[code] ?? 0) + change]))
      .filter(([code, value]) => value >= 0 && outcomeOf({ ...honest, [code]: value }).pays < original.pays);
    const usual = noticedIn(original);
    expect(cheaper.length).toBeGreaterThan(40);
    expect(cheaper.filter(([code, value]) => noticedIn(outcomeOf({ ...honest, [code]: value })) <= usual)).toEqual([]);
  });
});

describe('the plan, in a year whose F22 is filed', () => {
  const planOf = (parts) =>
    correctionPlan.parse(
      planCorrections(
        { rut: '76900101-8', profile: {}, parts: parts.flat(), suppliers: new Map() },
        '2026-12-15',
        parameters,
      ),
    );
  const leavingOut = (ppm) => f22('2025', { ...HONEST, 1904: INDEXED_PPM - ppm });
  const MAY_INDEXED = 12_650;

  test.each([
    ['was declared short', yearOfMonths(2025, { '2025-11': { 62: 0 } }), 12_500, 12_500],
    ['is on omitted sales', yearOfMonths(2025, { '2025-11': { 502: 950_000, 563: 5_000_000, 62: 6250 } }), 6250, 6250],
    ['is of an unfiled month', withoutMay(yearOfMonths()), MAY_INDEXED, 12_500],
  ])('asks only for the surcharges of a PPM that %s', (_name, months, unclaimed, ppm) => {
    const [before, after] = [planOf(months), planOf([...months, leavingOut(unclaimed)])];
    const { tax, total } = before.cost.voluntary;
    expect(after.cost.voluntary).toEqual({ ...before.cost.voluntary, tax: tax - ppm, total: total - ppm });
    expect(after.returns.map(knownCost)).toEqual([total - ppm]);
    expect(after.returns[0].codes).toEqual(before.returns[0].codes);
    expect(after.returns[0].notes.at(-1)).toContain(`ya cobra ${formatPesos(ppm)}`);
  });

  test('asks once for a PPM that was never paid and that the F22 credits', () => {
    const months = withoutMay(yearOfMonths());
    const [before, after] = [planOf(months), planOf([...months, leavingOut(0)])];
    const code39 = Math.round(MAY_INDEXED * 0.012);
    expect(after.cost.voluntary.tax).toBe(before.cost.voluntary.tax - 12_500 + MAY_INDEXED + code39);
  });

  test('gives the client all that the corrected F22 pays, with its code 39', () => {
    const { parts } = filedYear({ 1904: INDEXED_PPM + 1_000_000 });
    const plan = planOf(parts);
    const { total } = withSurcharges(1_012_000, { fine: 'own', dueOn: '2026-04-30', parameters }, '2026-12-15');
    expect(plan.cost.voluntary).toMatchObject({ tax: 1_012_000, total: expect.closeTo(total, -1) });
    expect(describeAdded(plan)).toContain('código 39');
    const { headline, body } = clientLetter({ assessment: run(parts), plan });
    expect(headline).toContain(formatPesos(plan.cost.voluntary.total));
    expect(JSON.stringify(body)).toContain('Corregir la declaración de renta de 2025');
    expect(JSON.stringify(body)).not.toContain('se pagan aparte');
  });

  test('adds no code 39 to an F22 that still ends in a refund', () => {
    expect(planOf(filedYear({ 1411: 90_000_000, 1904: 1_000_000 }).parts).alsoPaid).toEqual([]);
  });
});

describe("a year's summary", () => {
  const summed = (parts, setup = {}, typed = {}) =>
    yearSummary.parse(summarizeYear(factsOf(parts, setup), 2025, typedAs(typed)));

  test('gives the sworn returns that the regime and the records call for, with their totals', () => {
    const { sworn } = summed(yearOfMonths(2025, { '2025-01': { 48: 100_000, 151: 50_000 } }));
    expect(sworn.map(({ form, certain }) => [form, certain])).toEqual([
      ['1887', true],
      ['1879', false],
      ['1948', false],
    ]);
    expect(sworn[0].totals.map(({ pesos }) => pesos)).toEqual([100_000, 103_600]);
    expect(sworn[1].totals.map(({ pesos }) => pesos)).toEqual([null, 51_800]);
    expect(summed(yearOfMonths(), { regime: 'pro-pyme-transparent' }).sworn).toMatchObject([{ form: '1947' }]);
  });

  test.each([
    [10_000_000, 'within', { last: 0.125, next: 0.125 }],
    [200_000_000, 'within', { last: 0.125, next: 0.25 }],
    [260_000_000, 'near', { last: 0.125, next: 0.25 }],
    [300_000_000, 'past', null],
  ])('with %i a month is %s of its limits', (sold, state, ppmRate) => {
    expect(summed(yearOfMonths(2025, {}, sold), { startOfActivities: '2025-01-02' })).toMatchObject({
      limit: { state },
      ppmRate,
    });
  });

  test("shows the loan only while the sworn returns have its columns, and the payroll books' own tax", () => {
    const titlesIn = (year) => {
      const parts = [
        yearOfMonths(year, { [`${year}-01`]: { 48: 9, 49: 9, 151: 9, 155: 9 } }).flat(),
        payroll(`${year}-01`, 9),
      ];
      return summarizeYear(factsOf(parts), year, {}).sworn.flatMap(({ totals }) => totals.map(({ title }) => title));
    };
    expect([2025, 2026].map((year) => titlesIn(year).filter((title) => /Préstamo/.test(title)).length)).toEqual([2, 0]);
    expect(titlesIn(2026)).toContain('Impuesto único según los libros, reajustado');
  });

  test("lists the sworn return of the regime that the year's F22 shows, whatever the regime is now", () => {
    expect(summed([f22('2025', { 1600: 1 })], { regime: 'general' }).sworn).toMatchObject([{ form: '1947' }]);
  });

  test('is not paid, whatever was ticked, while the SII bills its F22', () => {
    const paid = { by: 'Ana', at: '2026-04-30T15:00:00Z', seen: { toPay: 99_000_000 } };
    const stepWith = (giro) => {
      const billed = giros([{ period: '2026-04', form: 22, balance: 5000, ...giro }]);
      return yearProgress(summed([...filedYear().parts, billed]), { paid }, true).step;
    };
    expect([{}, { balance: 0 }, { form: 29 }, { period: '2025-04' }].map(stepWith)).toEqual([
      'filed',
      'paid',
      'paid',
      'paid',
    ]);
  });

  test('names the months whose F29 is missing, unpaid or not in hand', () => {
    const parts = [month('2025-10', 1900, 0, { 89: 0, 755: 1900 }), sales('2025-11'), noF29('2025-11'), f29('2025-09')];
    expect(summed(parts, { startOfActivities: '2025-09-01' }).f29).toEqual({
      missing: ['2025-11'],
      unpaid: ['2025-10'],
      unknown: ['2025-12'],
    });
  });
});
