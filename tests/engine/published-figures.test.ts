import { expect, test } from 'vitest';
import { periodRange } from '../../lib/domain/period.ts';
import { finePercent, indexationThousandths, interestOn, withSurcharges } from '../../server/tax/engine/surcharges.ts';
import { buildParameters, f29Deadline, indexCarriedCredit } from '../../server/tax/index.ts';

const parameters = buildParameters();
const withValues = (table: 'utm' | 'ipc', values: Record<string, number>) =>
  buildParameters(Object.entries(values).map(([key, value]) => ({ table, key, value, source: 'test' })));

test("Tesorería's daily interest of January 2025", () => {
  expect(interestOn(2_000_000, '2025-01-20', '2025-03-21', parameters)).toBe(27_067);
  expect(interestOn(2_000_000, '2025-01-20', '2025-03-22', parameters)).toBe(27_518);
});

test("the SII's example of carried credit", () => {
  expect(indexCarriedCredit(2_500_000, '2026-05', withValues('utm', { '2026-05': 43_000, '2026-06': 43_198 }))).toBe(
    2_511_532,
  );
});

test("the SII's corrección monetaria for October 2026", () => {
  const rises = periodRange('2026-01', '2026-11').map((due) => indexationThousandths(due, '2026-12', parameters));
  expect(rises).toEqual([43, 45, 40, 40, 31, 17, 16, 16, 15, 9, 5]);
});

test('Circular 30 of 2020: indexation, and fines at their caps', () => {
  const indices = withValues('ipc', { '2014-01': 85.67, '2015-11': 93.4, '2020-03': 105.06 });
  expect(['2014-03', '2016-01'].map((due) => indexationThousandths(due, '2020-05', indices))).toEqual([226, 125]);
  expect([finePercent('2016-01', '2020-05', 'voluntary'), finePercent('2016-01', '2020-05', 'audit')]).toEqual([
    30, 60,
  ]);
});

test('a debt of December 2019 paid in October 2020, at 1.5% a month', () => {
  const due = { dueOn: '2019-12-20', parameters };
  expect(withSurcharges(1_486_051, due, '2020-10-20')).toMatchObject({
    indexation: 23_777,
    interest: 249_122,
    fines: 452_948,
  });
});

test('the deadlines of November 2026', () => {
  expect([false, true].map((day20) => f29Deadline('2026-11', day20, parameters))).toEqual(['2026-12-14', '2026-12-21']);
});

test('a debt over six semesters (computed, not published)', () => {
  expect(withSurcharges(1_000_000, { dueOn: '2024-03-20', parameters }, '2026-12-21')).toEqual({
    tax: 1_000_000,
    indexation: 122_000,
    interest: 254_496,
    fines: 336_600,
    total: 1_713_096,
  });
});
