import { describe, expect, test } from 'vitest';
import { draft as draftSchema } from '../../../lib/contracts/draft.ts';
import { buildParameters, indexCarriedCredit, readTypedValues } from '../../../server/tax/index.ts';
import { APRIL, doc, f29, HISTORY, JUNE, MAY, month, note, purchases, register, sales, summary } from '../records.ts';
import { fees, payroll } from '../withholding-records.ts';
import { drafted, june, may } from './drafted.ts';

const indexed = (pesos: number) => indexCarriedCredit(pesos, JUNE, buildParameters());
const remarksOf = ({ remarks }, kind: string) =>
  remarks.filter((each) => each.kind === kind).map(({ amount }) => amount);

test('fills the form from the registers, and each line opens the documents that add up to it', () => {
  const result = drafted([may(), june(doc(500_000), doc(200_000), note(50_000))]);
  expect(draftSchema.parse(result.draft)).toMatchObject({
    complete: true,
    unknown: [],
    dueOn: '2026-07-20',
    toPay: 1_350_000,
  });
  expect(result.codes).toMatchObject({
    502: 1_900_000,
    519: 2,
    520: 700_000,
    528: 50_000,
    89: 1_250_000,
    115: 1,
    62: 100_000,
  });
  expect(
    result
      .evidenceOf('520')
      .slice(0, 9)
      .map(({ amount }) => amount),
  ).toEqual([500_000, 200_000]);
  expect(result.line(537).how).toBe('Códigos 520 − 528.');
});

describe('withholdings', () => {
  const usual = may({ 48: 30_000, 151: 9000 });

  test("come from the month's fee reports and payroll book", () => {
    const thirdParty = fees(JUNE, 2000, { book: 'fees-third-party' });
    const result = drafted([usual, june(), fees(JUNE, 15_000), thirdParty, payroll(JUNE, 40_000, 3000)]);
    expect(result).toMatchObject({ complete: true, toPay: 2_060_000, codes: { 151: 17_000, 48: 40_000, 49: 3000 } });
    expect(result.evidenceOf('151').count).toBe(2);
  });

  test("give the loan's three points to code 155, once", () => {
    const report = fees(JUNE, 182_500);
    const repaying = { ...report, receipts: report.receipts.map((each) => ({ ...each, gross: 1_000_000 })) };
    const result = drafted([may({ 151: 152_500, 155: 30_000 }), june(), repaying]);
    expect(result).toMatchObject({ complete: true, toPay: 2_182_500, codes: { 151: 152_500, 155: 30_000 } });
  });

  test('are unknown, and their file is asked for, where it is usual and absent, or partial', () => {
    const absent = drafted([usual, june(), fees(JUNE, 0)]);
    expect([absent.unknown, absent.missing]).toMatchObject([['48'], [{ message: expect.stringContaining('Libro') }]]);
    const partial = drafted([may(), june(), fees(JUNE, 15_000, { partial: 'falta una fila' })]);
    expect([partial.unknown, partial.missing]).toMatchObject([
      ['151'],
      [{ message: expect.stringContaining('falta una fila') }],
    ]);
  });
});

describe('published figures', () => {
  test.each([
    [10_000_000, [110_000, 110_000, 10_000]],
    [0, [0, 0, 120_000]],
  ])("the SII's example of PPM and training credit (FAQ 001.130.5900), on a base of %i", (base, expected) => {
    const { codes } = drafted([may(), june()], { 563: base, 115: 1.1, 721: 120_000 });
    expect([62, 723, 724].map((code) => codes[code] ?? 0)).toEqual(expected);
  });

  test('purchases reach the codes that a propuesta gives them', () => {
    const exempt = { type: 34, exempt: 150_000, total: 150_000 };
    const { codes } = drafted([may(), june(doc(60_000), doc(40_000), note(2000), exempt, exempt)]);
    expect(codes).toMatchObject({ 519: 2, 520: 100_000, 527: 1, 528: 2000, 511: 98_000, 584: 2, 562: 300_000 });
  });
});

describe('what the records cannot give', () => {
  test('is unknown if one of the last three returns had it, until it is typed, 0 included', () => {
    const parts = [
      month('2026-02', 0, 0, { 153: 5 }),
      month('2026-03', 0, 0, { 48: 210_000 }),
      month(APRIL, 0, 0),
      may(),
      june(),
    ];
    expect(drafted(parts)).toMatchObject({ unknown: ['48'], complete: false, toPay: 2_000_000 });
    expect(drafted(parts).line(595).partial).toBe(true);
    expect(drafted(parts, { 48: 0 })).toMatchObject({ unknown: [], complete: true });
    expect(drafted(parts, { 48: 300_000 }).toPay).toBe(2_300_000);
  });

  test('a typed value wins, and shows beside the computed one', () => {
    expect(drafted([may(), june(doc(700_000))], { 520: 650_000 }).line(520)).toMatchObject({
      value: 650_000,
      computed: 700_000,
    });
  });

  test('a partial book leaves its lines unknown, and names the file to get', () => {
    const partial = register('purchases', JUNE, [doc(700_000)], { unreadableRows: 1 });
    const result = drafted([may(), june(), partial]);
    expect(result.unknown).toEqual(expect.arrayContaining(['519', '520', '528']));
    expect(result.codes[520]).toBeUndefined();
    expect(result.missing).toEqual([
      {
        input: 'purchases',
        period: JUNE,
        message: expect.stringMatching(/1 fila ilegible.*detalle de compras de junio de 2026/),
      },
    ]);
  });

  test('with no return in hand, the rate and every carried balance are unknown, unless activities start that month', () => {
    expect(drafted([june()]).unknown).toEqual(expect.arrayContaining(['115', '504', '508', '557', '722']));
    expect(drafted([june()], {}, { profile: { startOfActivities: '2026-06-03' } }).unknown).toEqual(['115']);
  });

  test('boletas that earlier returns had are unknown without the summary, and so is the base of the PPM', () => {
    const result = drafted([may({ 111: 5000 }), sales(JUNE, doc(19_000)), purchases(JUNE)]);
    expect(result.unknown).toEqual(['110', '111', '563', '758', '759']);
    expect(result.missing.map(({ input }) => input)).toEqual(['sales-summary']);
  });

  test('imports that were declared without being registered are asked for', () => {
    expect(drafted([may({ 535: 40_000 }), june()]).unknown).toEqual(['534', '535']);
    expect(drafted([f29(MAY, { 535: 40_000, 502: 90_000, 115: 1 }), june()]).unknown).toEqual(['534', '535']);
  });

  test.each([{ 756: 1 }, { 755: 1_900_000 }])('a postponement is asked for, and %o settles it', (typed) => {
    const parts = [may({ 755: 190_000, 89: 0 }), june()];
    expect(drafted(parts).unknown).toEqual(['755', '756']);
    expect(drafted(parts, typed)).toMatchObject({ complete: true, toPay: 100_000, codes: { 755: 1_900_000, 756: 1 } });
  });
});

describe('the PPM', () => {
  test.each([
    [{ 68: 30_000 }, 70_000],
    [{ 68: 130_000 }, 0],
    [{ 30: 5_000_000 }, 0],
  ])('with %o is %i', (typed, ppm) => expect(drafted([may(), june()], typed).codes[62] ?? 0).toBe(ppm));

  test('is left out for a taxpayer that pays none, or pays it on another line', () => {
    const none = drafted([month(MAY, 0, 0), june()], {}, { profile: { paysNoPpm: true } });
    const haulier = drafted([month(MAY, 0, 0, { 66: 135_000 }), june()], { 66: 135_000 });
    for (const { complete, codes } of [none, haulier])
      expect([complete, codes[563], codes[62]]).toEqual([true, undefined, undefined]);
    expect(drafted([month(MAY, 0, 0), june()]).unknown).toEqual(['115']);
  });

  test('on a cash basis waits for its base to be confirmed', () => {
    const options = { profile: { regime: 'pro-pyme' } };
    expect(drafted([may(), june()], {}, options)).toMatchObject({ complete: false, codes: { 563: 10_000_000 } });
    expect(drafted([may(), june()], { 563: 10_000_000 }, options).complete).toBe(true);
  });
});

describe('carried credit', () => {
  const mayWith = (registered: number, declared: number) => month(MAY, 0, registered, { 520: declared, 115: 1 });

  test('is what the replay allows, and says so where the last return declared more', () => {
    const result = drafted([HISTORY, mayWith(400_000, 1_000_000), june()]);
    expect(result.codes[504]).toBe(indexed(400_000));
    expect(remarksOf(result, 'left-out')).toEqual([indexed(1_000_000) - indexed(400_000)]);
  });

  test('is no more than the last return declared', () => {
    const understated = month(MAY, 0, 400_000, { 77: 100_000, 115: 1 });
    expect(drafted([HISTORY, understated, june()]).codes[504]).toBe(indexed(100_000));
  });

  test('left unclaimed in the two months before is offered, and not added', () => {
    const result = drafted([HISTORY, mayWith(400_000, 100_000), june(doc(700_000))]);
    expect([result.codes[520], remarksOf(result, 'offered')]).toEqual([700_000, [300_000]]);
  });
});

describe('documents', () => {
  const repeated = doc(300_000, { folio: 7, date: '2026-05-20' });

  test('repeated and stale invoices, and notes marked late, are left out and listed; other doubts stay in', () => {
    const result = drafted([
      may({ 520: 300_000 }),
      purchases(MAY, repeated),
      sales(JUNE, doc(1_900_000), note(19_000, { lateVat: 19_000 })),
      purchases(JUNE, repeated, doc(50_000, { date: '2026-02-10' }), doc(90_000, { net: 100_000 })),
    ]);
    expect(result.codes).toMatchObject({ 538: 1_900_000, 519: 1, 520: 90_000 });
    expect(remarksOf(result, 'left-out').sort((a, b) => a - b)).toEqual([19_000, 50_000, 300_000]);
    expect(remarksOf(result, 'doubtful')).toEqual([71_000]);
    expect(result.evidenceOf('520').count).toBe(1);
  });

  test('a taxpayer with only exempt sales takes no credit', () => {
    const exempt = { type: 34, exempt: 5_000_000, total: 5_000_000 };
    const result = drafted([
      month(MAY, 0, 0, { 115: 1 }),
      sales(JUNE, exempt),
      summary(JUNE, [{ type: 34 }]),
      purchases(JUNE, doc(80_000)),
    ]);
    expect([result.codes[520], result.codes[519], result.codes[77], result.toPay]).toEqual([
      undefined,
      undefined,
      undefined,
      50_000,
    ]);
  });
});

test("the month's own return changes nothing in the draft, and is held against it", () => {
  const parts = [may(), june(doc(700_000, { receivedOn: '2026-07-12' }))];
  const filed = { 502: 1_500_000, 520: 700_000, 563: 10_000_000, 115: 1, 62: 100_000, 91: 900_000 };
  const result = drafted([...parts, f29(JUNE, filed)]);
  expect(result.codes).toEqual(drafted(parts).codes);
  expect(result.filed).toMatchObject({ matches: false, unpaid: 400_000, laterDocuments: 1 });
  expect(drafted([...parts, f29(JUNE, { ...filed, 502: 1_900_000, 91: 1_300_000 })]).filed.matches).toBe(true);
});

describe('a typed value', () => {
  test.each([
    ['048', '$ 210.000', 210_000],
    ['115', '0,125 %', 0.125],
    ['115', '1.125', 1.125],
    ['743', '-5000', -5000],
  ])('%s=%s is read', (code, text, value) => {
    expect(readTypedValues([[code, text]], JUNE)).toEqual({
      ok: true,
      values: new Map([[String(Number(code)), value]]),
    });
  });

  test.each([
    ['48', 'doscientos', /código 48 .* pesos.*«doscientos»/],
    ['48', 1.125, /código 48 .* pesos/],
    ['48', '210,5', /código 48 .* pesos/],
    ['48', ' ', /código 48 .* vacío/],
    ['48', -1, /código 48 .* negativo/],
    ['115', 125, /código 115 .* tasa/],
    ['756', 2, /código 756/],
    ['9999', 1, /«9999» no es un código/],
    ['538', 1, /código 538 .* es un total.* 502/],
    ['91', 1, /código 91 .* es un total/],
    ['93', 1, /código 93 .* SII/],
    ['818', 1, /desde el F29 de julio de 2026/],
  ])('%s=%s is refused by name', (code, value, message) => {
    expect(readTypedValues([[code, value]], JUNE)).toEqual({ ok: false, message: expect.stringMatching(message) });
  });
});
