import { expect, test } from 'vitest';
import { formatAxisValue, monthRuns, timelineOf } from '../../components/charts/series.ts';

const point = (month: string, value = 1) => ({ time: `${month}-01`, value });

test('points are made ascending and unique, and an unknown month breaks the line', () => {
  const points = [point('2026-03'), point('2026-01', 5), point('2025-12'), point('2026-01', 7)];
  expect(monthRuns(points)).toEqual([[point('2025-12'), point('2026-01', 7)], [point('2026-03')]]);
  expect(timelineOf(points)).toEqual(['2025-12-01', '2026-01-01', '2026-02-01', '2026-03-01']);
});

test('an axis shows millions without losing a digit', () => {
  const labels = [0, 250_000, 1_250_000, 10_000_000, 1_000_000_000, -2_500_000].map((value) =>
    formatAxisValue(value, 'pesos'),
  );
  expect(labels).toEqual(['$0', '$250.000', '$1,25 M', '$10 M', '$1.000 M', '-$2,5 M']);
});
