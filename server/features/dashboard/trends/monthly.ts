import type { Trends } from '../../../../lib/contracts/dashboard.ts';
import { periodOf } from '../../../../lib/domain/calendar-date.ts';
import { groupBy } from '../../../../lib/domain/group-by.ts';
import { addMonths, monthsBetween, type Period } from '../../../../lib/domain/period.ts';
import { santiagoDate } from '../../../../lib/domain/santiago-time.ts';

export interface FinishedRun {
  createdAt: Date;
  failed: boolean;
  score: number | null;
  exposure: number | null;
}

export interface MonthlyValue {
  period: Period;
  value: number;
}

const monthOf = (instant: Date): Period => periodOf(santiagoDate(instant));

const toHundredths = (value: number): number => Math.round(value * 100) / 100;

/** Oldest first, by the month of the run in Santiago. An unknown value is left out, never averaged as 0. */
export function monthlyAverages(runs: readonly FinishedRun[], field: 'score' | 'exposure'): MonthlyValue[] {
  const known = runs.flatMap(({ createdAt, [field]: value }) => (value === null ? [] : { createdAt, value }));
  const round = field === 'exposure' ? Math.round : toHundredths;
  return [...groupBy(known, ({ createdAt }) => monthOf(createdAt))]
    .map(([period, own]) => ({ period, value: round(own.reduce((sum, { value }) => sum + value, 0) / own.length) }))
    .sort((a, b) => a.period.localeCompare(b.period));
}

/** A rise from 0 is no percentage. */
function percentChange(earlier: number | undefined, later: number | undefined): number | null {
  if (earlier === undefined || later === undefined) return null;
  if (earlier === 0) return later === 0 ? 0 : null;
  return toHundredths(((later - earlier) / earlier) * 100);
}

function latestOf(months: readonly MonthlyValue[]): Trends['riskMonthlyAverage'] {
  const [latest, previous] = [months.at(-1), months.at(-2)];
  return {
    value: latest?.value ?? null,
    momPercentageChange: percentChange(previous?.value, latest?.value),
    period: latest?.period ?? null,
    previousPeriod: previous?.period ?? null,
  };
}

function runsPerMonth(runs: readonly FinishedRun[], now: Date): Trends['assessments']['monthlyAverage'] {
  const months = runs.map(({ createdAt }) => monthOf(createdAt)).sort();
  const [first] = months;
  if (!first) return latestOf([]);
  const period = monthOf(now);
  const previousPeriod = first < period ? addMonths(period, -1) : null;
  const countIn = (month: Period) => months.filter((own) => own === month).length;
  return {
    value: toHundredths(runs.length / Math.max(1, monthsBetween(first, period) + 1)),
    momPercentageChange: previousPeriod === null ? null : percentChange(countIn(previousPeriod), countIn(period)),
    period,
    previousPeriod,
  };
}

export const trendsOf = (runs: readonly FinishedRun[], now: Date): Trends => ({
  assessments: {
    total: runs.length,
    failedTotal: runs.filter(({ failed }) => failed).length,
    monthlyAverage: runsPerMonth(runs, now),
  },
  riskMonthlyAverage: latestOf(monthlyAverages(runs, 'score')),
  exposureMonthlyAverage: latestOf(monthlyAverages(runs, 'exposure')),
});
