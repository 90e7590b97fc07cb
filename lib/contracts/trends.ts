import { z } from 'zod';
import { calendarDate, count, period } from './scalars.ts';

/** The latest month with a value, against the one before it that has one. Null where there is no such month. */
const monthly = z.object({
  value: z.number().nullable(),
  momPercentageChange: z.number().nullable(),
  period: period.nullish(),
  previousPeriod: period.nullish(),
});

/**
 * `total` counts finished runs, the failed among them. Their monthly average is
 * over every month since the first, and its change is this month's count against last month's.
 */
export const trends = z.object({
  assessments: z.object({ total: count, failedTotal: count, monthlyAverage: monthly }),
  riskMonthlyAverage: monthly,
  exposureMonthlyAverage: monthly,
});

const bound = z.union([period, calendarDate]).nullish();

export const chartRequest = z.object({
  metric: z.enum(['risk', 'exposure', 'vat']).default('risk'),
  from: bound,
  to: bound,
});

/** Times are the first day of a month, ascending and unique. A month with no known value has no point. */
export const chart = z.object({
  type: z.literal('lines'),
  data: z.array(z.object({ name: z.string(), points: z.array(z.object({ time: calendarDate, value: z.number() })) })),
});

export type Trends = z.infer<typeof trends>;
export type ChartRequest = z.infer<typeof chartRequest>;
export type Chart = z.infer<typeof chart>;
