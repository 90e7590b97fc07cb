import { afterEach, expect, it, vi } from 'vitest';
import {
  addDays,
  daysBetween,
  formatDate,
  formatDateLong,
  isCalendarDate,
  periodOf,
} from '../../lib/domain/calendar-date.ts';
import { formatPesos } from '../../lib/domain/pesos.ts';
import { formatInstant, santiagoDate } from '../../lib/domain/santiago-time.ts';

const ZONES = ['America/Santiago', 'UTC', 'Pacific/Auckland'];

afterEach(() => vi.unstubAllEnvs());

it.each(ZONES)('shows 2026-03-01 as 1 March on a machine in %s', (zone) => {
  vi.stubEnv('TZ', zone);
  expect([formatDate('2026-03-01'), formatDateLong('2026-03-01')]).toEqual(['01-03-2026', '1 de marzo de 2026']);
});

it.each(ZONES)('counts a run of 31 August at 22:30 in Santiago in August, on a machine in %s', (zone) => {
  vi.stubEnv('TZ', zone);
  expect(periodOf(santiagoDate('2026-09-01T02:30:00Z'))).toBe('2026-08');
  expect(formatInstant('2026-09-01T02:30:00Z')).toBe('31-08-2026 22:30');
});

it.each(ZONES)(
  'finds three days in 5 to 7 September 2026, when Santiago skips a midnight, on a machine in %s',
  (zone) => {
    vi.stubEnv('TZ', zone);
    expect([0, 1, 2].map((days) => addDays('2026-09-05', days))).toEqual(['2026-09-05', '2026-09-06', '2026-09-07']);
    expect(daysBetween('2026-09-04', '2026-09-07')).toBe(3);
  },
);

it('knows which days exist', () => {
  expect(['2024-02-29', '2026-02-29', '2026-13-01', '1-3-2026'].map(isCalendarDate)).toEqual([
    true,
    false,
    false,
    false,
  ]);
});

it.each([
  [4500, '$4.500'],
  [-4500, '-$4.500'],
  [-0, '$0'],
  [12_345_678_901, '$12.345.678.901'],
])('writes %d as %s', (amount, text) => {
  expect(formatPesos(amount)).toBe(text);
});
