import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import type { ParameterTable } from '../../lib/contracts/parameters.ts';
import { addMonths } from '../../lib/domain/period.ts';
import {
  buildParameters,
  f29Deadline,
  indexCarriedCredit,
  parameterDoubt,
  parameterProblem,
  tableStates,
  utmOf,
  vatRateOf,
} from '../../server/tax/index.ts';
import { TABLES } from '../../server/tax/parameters/definitions.ts';
import { percentOf, scale } from '../../server/tax/rounding.ts';

const shipped = buildParameters();
const adding = (...values: [ParameterTable, string, number][]) =>
  buildParameters(values.map(([table, key, value]) => ({ table, key, value, source: 'test' })));

describe('rounding', () => {
  test('is half up where binary fractions fall short', () => {
    expect(percentOf(1500, 2.3)).toBe(35);
    expect(scale(-5, 1, 2)).toBe(-2);
    // 1.005 UTM round to 1.01.
    expect(indexCarriedCredit(70_350, '2026-05', adding(['utm', '2026-05', 70_000], ['utm', '2026-06', 70_050]))).toBe(
      70_751,
    );
  });

  test('is exact beyond the safe integers', () => {
    const factors = [fc.integer({ min: 0, max: 2 ** 44 }), fc.integer({ min: 0, max: 2 ** 28 })] as const;
    const property = fc.property(...factors, fc.integer({ min: 2 ** 20, max: 2 ** 29 }), (value, by, over) => {
      const error = 2n * (BigInt(scale(value, by, over)) * BigInt(over) - BigInt(value) * BigInt(by));
      return error > -BigInt(over) && error <= BigInt(over);
    });
    fc.assert(property, { seed: 1, numRuns: 2000 });
  });
});

test('a deadline moves past weekends, holidays and 31 December', () => {
  expect(f29Deadline('2026-04', null, shipped)).toBe('2026-05-20');
  expect(f29Deadline('2024-08', null, shipped)).toBe('2024-09-23');
  expect(f29Deadline('2018-04', null, shipped)).toBe('2018-05-22');
  expect(f29Deadline('2026-09', false, shipped)).toBe('2026-10-13');
  const days = Array.from({ length: 10 }, (_, index): [ParameterTable, string, number] => [
    'holidays',
    `2026-12-${21 + index}`,
    1,
  ]);
  expect(f29Deadline('2026-11', true, adding(...days))).toBe('2027-01-04');
});

test('added values extend or correct a table, and a rate holds until the next', () => {
  const parameters = adding(['utm', '2027-01', 72_900], ['utm', '2027-01', 73_000], ['vat-rate', '2028-01', 20]);
  expect([utmOf('2026-12', parameters), utmOf('2027-01', parameters), utmOf('2027-05', parameters)]).toEqual([
    72_802, 73_000, 73_000,
  ]);
  expect([vatRateOf('2027-12', parameters), vatRateOf('2028-03', parameters)]).toEqual([19, 20]);
  expect(utmOf('2027-01', shipped)).toBe(72_802);
});

test('a newer UTM extends the IPC, until the IPC itself is given', () => {
  const utm: [ParameterTable, string, number][] = [
    ['utm', '2027-01', 73_020],
    ['utm', '2027-02', 72_874],
    ['utm', '2027-04', 73_500],
  ];
  // +0.3%, then −0.2%, and nothing across the gap.
  expect(adding(...utm).tables.ipc.slice(-2)).toEqual([
    ['2026-11', 114.4724],
    ['2026-12', 114.2435],
  ]);
  expect(adding(...utm, ['ipc', '2026-11', 114.5])).toMatchObject({ derivedIpc: ['2026-12'] });
  expect(tableStates(adding(...utm), '2027-02-28').find(({ table }) => table === 'ipc')).toMatchObject({
    derived: true,
    exhausted: false,
    stalled: false,
  });
  expect(shipped.derivedIpc).toEqual([]);
});

test('a table says which value is due next, from when, and when it has stopped advancing', () => {
  const stalledOn = (today: string) => tableStates(shipped, today).filter(({ stalled }) => stalled);
  expect(stalledOn('2026-12-31')).toEqual([]);
  expect(stalledOn('2027-01-01')).toMatchObject([
    {
      table: 'utm',
      next: { label: 'enero de 2027', publishedBy: '2026-12-10', url: expect.stringContaining('utm2027') },
    },
    { table: 'ipc', next: { label: 'noviembre de 2026', note: expect.stringContaining('UTM de enero de 2027') } },
    { table: 'uf' },
    { table: 'interest', next: { label: 'primer semestre de 2027' } },
  ]);
});

test('the tables say when they have run out, and what comes next', () => {
  const exhaustedOn = (today: string) =>
    tableStates(shipped, today).flatMap(({ table, nextKey, exhausted }) => (exhausted ? `${table} ${nextKey}` : []));
  expect(exhaustedOn('2026-12-31')).toEqual([]);
  expect(exhaustedOn('2027-01-01')).toEqual(['utm 2027-01', 'ipc 2026-11', 'interest 2027-01']);
  expect(exhaustedOn('2029-01-01')).toContain('holidays null');
});

test.each([
  ['utm', '2027-1', 73_000, 'AAAA-MM'],
  ['utm', '2027-01', 73.1, 'debe estar entre'],
  ['utm', '2027-01', 73_000.5, 'enteros'],
  ['utm', '2027-01', 93_000, 'se aleja'],
  ['ipc', '2026-11', 0.3, 'debe estar entre'],
  ['interest', '2027-03', 8, 'semestral'],
  ['interest', '2027-01', 0.022, 'debe estar entre'],
  ['holidays', '2029-02-30', 1, 'fecha'],
  ['holidays', '2029-01-01', 2, 'valor 1'],
] as const)('%s %s = %d is refused', (table, key, value, cause) => {
  expect(parameterProblem({ table, key, value })).toContain(cause);
});

test('every shipped value would be accepted as an added one', () => {
  for (const [table, { entries }] of Object.entries(TABLES))
    for (const [key, value] of entries)
      expect(parameterProblem({ table: table as ParameterTable, key, value })).toBeNull();
});

describe('a value that may be a slip', () => {
  const [lastKey, lastValue] = shipped.tables.utm.at(-1);
  const [next, today] = [addMonths(lastKey, 1), `${lastKey}-15`];

  test.each([
    ['utm', next, lastValue + 200, null],
    ['utm', next, Math.round(lastValue * 1.05), /Difiere en un 5,0 %/],
    ['utm', addMonths(next, 12), lastValue, /aún no debería estar publicado/],
    ['uf', addMonths(next, -25), 38_000, /hace más de un año/],
    ['interest', '2027-01', 7.6, null],
    ['interest', '2027-01', 17.6, /Difiere/],
    ['vat-rate', next, 20, /Difiere/],
    ['holidays', '2062-09-17', 1, /aún no debería/],
  ])('%s of %s at %d', (table, key, value, doubt) => {
    expect(parameterDoubt({ table, key, value }, shipped, today)).toEqual(doubt && expect.stringMatching(doubt));
  });

  test('skipping a month is asked about, and catching up after years is not', () => {
    const doubtOn = (key) => parameterDoubt({ table: 'utm', key, value: lastValue }, shipped, '2030-01-01');
    expect([doubtOn(next), doubtOn(addMonths(next, 1))]).toEqual([null, expect.stringContaining('El siguiente valor')]);
  });

  test('no published value would have been asked about', () => {
    for (const table of ['utm', 'ipc', 'uf', 'interest'])
      for (const [key, value] of shipped.tables[table])
        expect(parameterDoubt({ table, key, value }, shipped, `${addMonths(key, 1)}-15`), `${table} ${key}`).toBeNull();
  });
});
