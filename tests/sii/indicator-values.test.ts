import { expect, test } from 'vitest';
import { valuesAfter } from '../../server/features/clients/parameters/indicators.ts';

const pairs = (...args: Parameters<typeof valuesAfter>) => valuesAfter(...args).map(({ key, value }) => [key, value]);

test('the IPC is chained from its monthly change, and stops at a gap', () => {
  const series = [
    { fecha: '2027-02-01T03:00:00.000Z', valor: 0.4 },
    { fecha: '2026-12-01T03:00:00.000Z', valor: -0.2 },
    { fecha: '2026-11-01T03:00:00.000Z', valor: 0.5 },
    { fecha: '2026-10-01T03:00:00.000Z', valor: 9 },
  ];
  expect(pairs('ipc', ['2026-10', 200], series)).toEqual([
    ['2026-11', 201],
    ['2026-12', 200.598],
  ]);
});

test.each([
  '2027-01-01T00:00:00.000Z',
  '2027-01-01T03:00:00.000Z',
  '2026-12-31T23:00:00.000Z',
  '2027-01-01T00:00:00-03:00',
])('%s is January', (fecha) =>
  expect(pairs('utm', ['2026-12', 72_802], [{ fecha, valor: 73_000 }])).toEqual([['2027-01', 73_000]]),
);

test("the UF is that of the month's last day, once that is published", () => {
  const series = [
    { fecha: '2027-01-09T03:00:00.000Z', valor: 41_700 },
    { fecha: '2026-12-31T03:00:00.000Z', valor: 41_600.5 },
    { fecha: '2026-12-30T03:00:00.000Z', valor: 41_590 },
  ];
  expect(pairs('uf', ['2026-11', 41_439.89], series)).toEqual([['2026-12', 41_600.5]]);
});
