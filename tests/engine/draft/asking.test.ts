import { describe, expect, test } from 'vitest';
import { addMonths, periodRange } from '../../../lib/domain/period.ts';
import { knownToPay, linesOf } from '../../../lib/views/draft-reading.ts';
import { accuracyOf, buildParameters, draft, indexCarriedCredit, sumAccuracy } from '../../../server/tax/index.ts';
import { APRIL, doc, f29, JUNE, MARCH, MAY, month, purchases, sales, summary } from '../records.ts';
import { fees } from '../withholding-records.ts';
import { typedAs } from './drafted.ts';

const recordsOf = (parts, profile = {}) => ({
  rut: profile.category ? '12345678-5' : '76900101-8',
  profile,
  parts: parts.flat(9),
  suppliers: new Map(),
});

function draftOf(period: string, parts, { typed = {}, profile = {}, added = [], ticked = undefined } = {}) {
  const asOf = `${addMonths(period, 1)}-12`;
  const result = draft(recordsOf(parts, profile), period, asOf, buildParameters(added), { typed, ticked }).draft;
  return { ...result, line: (code: number) => linesOf(result).find((each) => each.code === String(code)) };
}

/** The registers of a month that sold $10.000.000, and bought with this IVA. */
const open = (period: string, credit = 0) => [
  sales(period, doc(1_900_000)),
  summary(period, [{ net: 10_000_000, vat: 1_900_000 }]),
  purchases(period, ...(credit ? [doc(credit)] : [])),
];

const filed = (period: string, codes = {}, credit = 0) => [
  open(period, credit),
  f29(period, { 502: 1_900_000, 520: credit, 563: 10_000_000, 115: 1, 62: 100_000, ...codes }),
];

describe('the draft proves itself', () => {
  const history = (...declared: number[]) =>
    declared.map((credit, index) => filed(addMonths(JUNE, index - declared.length), { 520: credit }, 400_000));

  test.each([
    [[400_000, 400_000, 400_000], [], 3],
    [[400_000, 400_000, 300_000], [], 2],
    [[300_000, 300_000, 400_000, 400_000], [], 2],
    [[300_000, 400_000, 300_000], ['520'], 1],
    [[300_000], ['520'], 0],
  ])('credit declared as %j asks for %j', (declared, unknown, matched) => {
    const result = draftOf(JUNE, [history(...declared), open(JUNE, 500_000)]);
    expect(result).toMatchObject({ unknown, codes: { 520: 500_000 }, record: { matched, months: declared.length } });
  });

  test('shows the months, and a confirmation lapses when the computed value changes', () => {
    const typed = { 520: { value: 500_000, by: 'Ana', at: null, confirms: true } };
    const parts = history(300_000);
    expect(draftOf(JUNE, [parts, open(JUNE, 500_000)]).line(520).misses).toEqual([
      { period: MAY, drafted: 400_000, filed: 300_000 },
    ]);
    expect(draftOf(JUNE, [parts, open(JUNE, 500_000)], { typed }).complete).toBe(true);
    const changed = draftOf(JUNE, [parts, open(JUNE, 200_000)], { typed });
    expect(changed).toMatchObject({ unknown: ['520'], codes: { 520: 200_000 } });
    expect(changed.line(520).how).toContain('Ana confirmó $500.000');
  });

  test('pesos moved within a group, what no record gives, and an invoice left out are no miss', () => {
    const stale = purchases(MAY, doc(400_000), doc(70_000, { date: '2026-01-10' }));
    const parts = [filed(MAY, { 520: 100_000, 762: 300_000, 48: 5000 }, 400_000), stale, open(JUNE)];
    expect(draftOf(JUNE, parts)).toMatchObject({ unknown: ['48'], record: { matched: 1, months: 1 } });
  });

  test('fees paid a month late, and a base on a cash basis, are asked for', () => {
    const parts = [APRIL, MAY].map((period) => [
      filed(period, { 151: 1000, 563: 8_000_000, 62: 80_000 }),
      fees(period, 9000),
    ]);
    expect(draftOf(JUNE, [parts, open(JUNE), fees(JUNE, 7000)]).unknown).toEqual(['151', '563']);
  });

  test('so is the PPM of a person who declares its boletas when they are paid, and keeps no register', () => {
    const issued = (period: string, ownWithheld: number) => {
      const report = fees(period, 0, { book: 'fees-issued' });
      return { ...report, receipts: report.receipts.map((each) => ({ ...each, ownWithheld })) };
    };
    const parts = [f29(MAY, { 152: 40_000 }), issued(MAY, 90_000), issued(JUNE, 70_000)];
    const result = draftOf(JUNE, parts, { profile: { category: 'second' } });
    expect(result).toMatchObject({ unknown: ['152'], codes: { 152: 70_000 } });
  });

  test('a month with no registers earns no match', () => {
    expect(draftOf(JUNE, [f29(MAY, { 115: 1 }), open(JUNE)]).record).toEqual({ matched: 0, months: 0 });
  });

  test('a firm counts it all, with no RUT or amount', () => {
    const options = { explanations: new Map(), proposals: new Map([[MAY, { 502: 1_900_000, 520: 123_456 }]]) };
    const counts = accuracyOf(recordsOf(history(400_000, 300_000, 400_000)), '2026-07-12', buildParameters(), options);
    const accuracy = sumAccuracy([counts, counts]);
    expect(accuracy).toMatchObject({ clients: 2, months: { compared: 6, matched: 4 } });
    expect(accuracy.codes.find(({ code }) => code === '520')).toMatchObject({
      filed: { compared: 6, matched: 4 },
      proposal: { compared: 2, matched: 0 },
    });
    expect(JSON.stringify(accuracy)).not.toMatch(/\d{6}/);
  });
});

describe('the turn of the year', () => {
  const carrying = [month('2026-11', 0, 900_000, { 115: 1 }), open('2026-12')];
  const utm = { table: 'utm', key: '2027-01', value: 73_000, source: 'SII' };

  test("December's carried credit waits for January's UTM, and no total is quoted meanwhile", () => {
    const waiting = draftOf('2026-12', carrying);
    expect(waiting).toMatchObject({ unknown: ['504'], missing: [{ input: 'utm', period: '2027-01' }] });
    expect(knownToPay(waiting)).toBeNull();
    expect(draftOf('2026-12', carrying, { added: [utm] })).toMatchObject({
      complete: true,
      codes: { 504: indexCarriedCredit(900_000, '2026-12', buildParameters([utm])) },
    });
    expect(draftOf('2026-12', [filed('2026-11'), open('2026-12')]).complete).toBe(true);
  });

  test("December's builder and training balances never enter January, and do enter other months", () => {
    const from = (period: string) =>
      draftOf(addMonths(period, 1), [filed(period, { 130: 500_000, 724: 40_000 }), open(addMonths(period, 1))]).codes;
    expect([from('2025-12')[128], from('2025-12')[722]]).toEqual([undefined, undefined]);
    expect(from('2025-10')[128]).toBeGreaterThanOrEqual(500_000);
    expect(from('2025-10')[722]).toBeGreaterThanOrEqual(40_000);
  });

  test.each([
    [MARCH, APRIL, 1.2, null, true],
    [MARCH, MAY, 1.2, null, true],
    [APRIL, MAY, 1.2, null, false],
    [MARCH, APRIL, 0.125, null, false],
    [MARCH, APRIL, 0.25, 'general', true],
    [MARCH, APRIL, 1, 'pro-pyme', false],
    ['2025-12', '2026-01', 1.2, null, false],
    ['2025-12', '2026-01', 0.125, null, false],
    ['2025-12', '2026-01', 0.2, null, false],
    ['2025-12', '2026-01', 0.25, null, true],
    ['2025-07', '2025-08', 0.25, null, true],
  ])('the rate of %s, in %s, at %f under %s, is asked for: %s', (from, period, rate, regime, asked) => {
    const { unknown } = draftOf(period, [filed(from, { 115: rate }), open(period)], { profile: { regime } });
    expect(unknown.includes('115')).toBe(asked);
  });

  test('a Pro Pyme past 50,000 UF, annualised, is offered the higher rate', () => {
    const parts = periodRange('2025-10', '2025-12').map((period) => month(period, 38_000_000, 0, { 115: 0.125 }));
    expect(draftOf('2026-01', [parts, open('2026-01')]).line(115)).toMatchObject({
      value: null,
      offers: [{ value: 0.25 }, { value: 0.125 }],
    });
  });

  test('the reviewed draft of a month ticked as filed is offered for its balances', () => {
    const result = draftOf(JUNE, [filed(APRIL), open(JUNE)], { ticked: { 77: 300_000 } });
    expect(result.line(504)).toMatchObject({
      asked: true,
      value: indexCarriedCredit(300_000, JUNE, buildParameters()),
    });
    expect(result.complete).toBe(false);
  });
});

test('with no sales summary boletas are asked for, unless the profile says that there are none', () => {
  const parts = [filed(MAY), sales(JUNE, doc(1_900_000)), purchases(JUNE)];
  expect(draftOf(JUNE, parts).unknown).toEqual(['110', '111', '563', '758', '759']);
  expect(draftOf(JUNE, parts, { typed: typedAs({ 111: 0, 759: 0 }) }).complete).toBe(true);
  expect(draftOf(JUNE, parts, { typed: typedAs({ 111: 190_000 }) }).codes[563]).toBe(11_000_000);
  expect(draftOf(JUNE, parts, { profile: { issuesNoReceipts: true } }).complete).toBe(true);
});

test('a mostly exempt business that sorts no purchase is asked for its credit, and offered its share', () => {
  const exempt = { type: 34, exempt: 30_000_000, total: 30_000_000 };
  const parts = [
    f29(MAY, { 115: 1 }),
    sales(JUNE, doc(1_900_000), exempt),
    summary(JUNE, [{}, { type: 34 }]),
    purchases(JUNE, doc(400_000)),
  ];
  expect(draftOf(JUNE, parts).line(520)).toMatchObject({
    value: null,
    offers: [{ value: 100_000 }, { value: 400_000 }],
  });
  // With a credit note of 80,000, a quarter of the net credit is 80,000.
  const returned = purchases(JUNE, doc(400_000), doc(80_000, { type: 61 }));
  expect(draftOf(JUNE, [...parts, returned]).line(520).offers[0].value).toBe(160_000);
  const machine = purchases(JUNE, doc(400_000, { fixedAssetVat: 400_000 }));
  expect(draftOf(JUNE, [...parts, machine]).line(525)).toMatchObject({ value: null, offers: [{ value: 100_000 }, {}] });
});

test('a person who only issues boletas owes what they leave to the issuer, and needs no register', () => {
  const issued = (ownWithheld: number) => {
    const report = fees(JUNE, 0, { book: 'fees-issued' });
    return { ...report, receipts: report.receipts.map((each) => ({ ...each, gross: 1_000_000, ownWithheld })) };
  };
  const options = { profile: { category: 'second' } };
  expect(draftOf(JUNE, [issued(152_500)], options)).toMatchObject({
    complete: true,
    codes: { 152: 152_500, 91: 152_500 },
  });
  expect(draftOf(JUNE, [issued(182_500)], options).codes).toMatchObject({ 152: 152_500, 157: 30_000 });
  expect(draftOf(JUNE, [], options).unknown).toEqual(['152']);
});

test('"Sin movimiento" zeroes all but the carried balances, until documents arrive', () => {
  const typed = typedAs({ idle: 1 });
  const may = month(MAY, 0, 900_000, { 48: 5000, 115: 1 });
  const idle = draftOf(JUNE, [may], { typed });
  expect(idle).toMatchObject({ complete: true, toPay: 0, missing: [] });
  expect(idle.carriedForward).toBeGreaterThanOrEqual(900_000);
  expect(draftOf(JUNE, [], { typed }).unknown).toContain('504');
  expect(draftOf(JUNE, [may, open(JUNE)], { typed })).toMatchObject({
    unknown: ['48'],
    codes: { 502: 1_900_000 },
    idle: { possible: false },
  });
});
