import { describe, expect, test } from 'vitest';
import { differingCodes } from '../../../server/tax/index.ts';
import { readIntendedReturn } from '../../../server/tax/intake/intended-return.ts';
import { doc, JUNE } from '../records.ts';
import { drafted, june, may } from './drafted.ts';

const OWNER = { rut: '76900101-8', period: JUNE };

describe('the codes about to be filed', () => {
  const { compare, codes } = drafted([may(), june(doc(700_000))], { 48: 200_000 });
  const whole = {
    502: 1_900_000,
    520: 700_000,
    48: 200_000,
    62: 100_000,
    538: 1_900_000,
    537: 700_000,
    89: 1_200_000,
    91: 1_500_000,
  };
  const effects = ({ differences }) =>
    Object.fromEntries(differences.filter(({ unpaid }) => unpaid).map(({ code, unpaid }) => [code, unpaid]));

  test.each([codes, whole, { 538: 1_900_000, 537: 700_000, 91: 1_500_000 }, { 91: 1_500_000 }, { ...whole, 519: 9 }])(
    'match, however abridged: %#',
    (stated) => {
      expect(compare(stated)).toMatchObject({ matches: true, unpaid: 0, cost: null });
      expect(differingCodes(codes, stated)).toEqual([]);
    },
  );

  test('what an abridged list leaves to the draft is named, and a line that it lacks is a difference', () => {
    expect(compare({ 91: 1_500_000 }).assumed.map(({ code }) => code)).toEqual(['502', '520', '48', '563', '115']);
    expect(compare(codes).assumed).toEqual([]);
    const exporter = drafted([may(), june(doc(700_000))], { 20: 5_000_000 });
    const { 20: _, ...lacking } = exporter.codes;
    expect(exporter.compare(lacking)).toMatchObject({ matches: false, differences: [{ code: '20', stated: null }] });
  });

  test('each difference is priced alone, and the unpaid tax with its surcharges', () => {
    const review = compare({
      ...whole,
      502: 1_400_000,
      538: 1_400_000,
      520: 600_000,
      537: 600_000,
      89: 800_000,
      91: 1_100_000,
    });
    expect(effects(review)).toEqual({ 502: 500_000, 520: -100_000 });
    expect(review).toMatchObject({
      matches: false,
      unpaid: 400_000,
      cost: { on: '2026-08-19', voluntary: { tax: 400_000 } },
    });
    expect(review.cost.voluntary.fines).toBeGreaterThanOrEqual(48_000);
  });

  test('a forgotten line, and a slip in a total, are each named', () => {
    const { 48: _, ...forgetful } = { ...whole, 91: 1_300_000 };
    expect(effects(compare(forgetful))).toEqual({ 48: 200_000 });
    expect(effects(compare({ ...whole, 89: 1_020_000, 91: 1_320_000 }))).toEqual({ 89: 180_000 });
  });

  test('postponing is not underpaying, and credit beyond the débito is carried', () => {
    expect(compare({ ...whole, 89: 0, 755: 1_200_000, 756: 1, 91: 300_000 })).toMatchObject({ unpaid: 0 });
    expect(compare({ 502: 1_900_000, 520: 2_000_000, 48: 200_000, 62: 100_000 })).toMatchObject({
      unpaid: 1_200_000,
      carriedInExcess: 100_000,
    });
  });

  test('an incomplete draft confirms nothing, and blames nothing on what it does not know', () => {
    const incomplete = drafted([may({ 48: 1 }), june(doc(700_000))]);
    expect(incomplete.compare(whole)).toMatchObject({
      matches: null,
      unpaid: 0,
      differences: expect.arrayContaining([expect.objectContaining({ code: '48', drafted: null, unpaid: -200_000 })]),
    });
    expect(incomplete.compare({ ...whole, 520: 750_000 })).toMatchObject({ matches: false, unpaid: 50_000 });
  });
});

describe('reading them', () => {
  test.each([
    '502 1.900.000\n115 0,125',
    'Código\tValor\r\n502\t$ 1.900.000\r\n115\t0.125%\r\n',
    'Valor;Glosa;Código;Nota\n1 900 000;Art. 20;502;1\n1.25e-1;Tasa;115;',
    '502 Facturas 1 900 000\n115,Tasa,0.125,',
    '502=1900000 115=0,125',
    '502,1900000\n115,0.125',
    '"502";"1 900 000"\n115;0,125\n520;',
    '[502] Débito del art. 20: $1.900.000\nTasa [115] 0,125',
    '502\t115\t520\n1900000\t0,125\t',
    'Periodo;Codigo;Valor\n2026-05;502;1\n2026-06;502;1900000\n2026-06;115;0,125',
    `02026060029000002769001018${'0'.repeat(55)}\r\n10502+0000000019000000115 0.125          0003+000000769001018`,
  ])('%j', async (text) => {
    for (const source of [text, { name: 'f29.txt', bytes: Buffer.from(text) }])
      expect(await readIntendedReturn(source, OWNER)).toMatchObject({
        codes: { 502: 1_900_000, 115: 0.125 },
        problems: [],
      });
  });

  test('what cannot be read is named, and the rest is compared', async () => {
    expect(await readIntendedReturn('502 100\n9999 5\n520 1,5\n48 #DIV/0!', OWNER)).toEqual({
      codes: { 502: 100 },
      problems: [/Línea 4/, /«9999»/, /código 520.*decimales/].map((message) => expect.stringMatching(message)),
    });
  });

  test.each([
    ['', /ningún código/],
    ['502 1 520 300', /Línea 1/],
    ['502 100\n502 200', /502 viene dos veces/],
    ['Periodo;Codigo;Valor\n2026-05;502;1', /es de mayo de 2026/],
    ['RUT;Periodo;Codigo;Valor\n76900100-K;2026-06;502;1', /no es del RUT 76.900.101-8/],
  ])('%j is refused', async (text, message) => {
    expect(await readIntendedReturn(text, OWNER)).toEqual({ refusal: expect.stringMatching(message) });
  });
});
