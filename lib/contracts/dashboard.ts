import { z } from 'zod';
import { RISK_LEVELS } from '../domain/risk-level.ts';
import { SEGMENTS } from '../domain/taxpayer-profile.ts';
import { ownerFilter } from './assignment.ts';
import { assessmentSummary, SUBJECT_VIEWS } from './risk-subject.ts';
import { calendarDate, count, id, instant, pageSize, period, pesos, rut } from './scalars.ts';
import { exposureByTax } from './standing.ts';

/**
 * A reply covers the real taxpayers or the invented ones, never both. Unless `sample` says which,
 * it covers the samples only while there is no real taxpayer.
 */
export const scopeQuery = z.object({ sample: z.stringbool().optional(), owner: ownerFilter.optional() });
export const limitedQuery = scopeQuery.extend({ limit: pageSize(10) });
export const dashboardScope = z.object({ sample: z.boolean(), realSubjects: count, sampleSubjects: count });

/** The query of GET /api/risk-subjects that lists exactly what a number counts. */
export const listFilter = z.object({
  sample: z.boolean(),
  view: z.enum(SUBJECT_VIEWS).optional(),
  level: z.enum(RISK_LEVELS).optional(),
});

/** A number of taxpayers. */
export const tally = z.object({ count, filter: listFilter });

/** Pesos over `count` taxpayers. Null while no taxpayer's amount is known. */
const amountTally = tally.extend({ amount: pesos.nullable() });

export const portfolioStatistics = z.object({
  scope: dashboardScope,
  subjects: tally,
  /** Every view of the list. */
  views: z.record(z.enum(SUBJECT_VIEWS), tally),
  exposure: z.object({
    determined: amountTally,
    byTax: exposureByTax,
    contingent: amountTally,
    provisional: z.boolean(),
    /** What the amounts rest on: the taxpayers whose exposure is known, their periods, and the dates of their assessments. */
    coverage: z.object({
      subjectsKnown: count,
      periodsReconciled: count,
      periodsInRange: count,
      oldestAsOf: calendarDate.nullable(),
      newestAsOf: calendarDate.nullable(),
    }),
  }),
  /** Every level, worst first and `unknown` last. */
  distribution: z.array(tally.extend({ level: z.enum(RISK_LEVELS) })),
});

export const workItem = z.object({
  riskSubjectId: id,
  name: z.string(),
  rut,
  sample: z.boolean(),
  assessment: assessmentSummary.nullable(),
  /** It cannot wait: a deadline is within five days, or has just been missed. */
  urgent: z.boolean(),
  /** Most pressing first, worded in Spanish. Later releases add kinds. */
  reasons: z.array(z.object({ kind: z.string(), text: z.string() })),
});

/** Who needs the analyst today: the urgent first, then by pesos. `total` counts them all. */
export const workList = z.object({ scope: dashboardScope, items: z.array(workItem), total: count });

export const deadline = z.object({
  title: z.string(),
  period,
  /** Moved past weekends and holidays. */
  date: calendarDate,
  /** 0 is today. */
  daysLeft: count,
  /** Who it applies to. */
  description: z.string(),
});

/** `items` are the nearest to today, at most 200 of `count`. */
const postponedList = z.object({
  count,
  amount: pesos,
  items: z.array(z.object({ riskSubjectId: id, name: z.string(), period, amount: pesos, dueOn: calendarDate })),
});

/** Postponed IVA that is not known to be paid: before its date, and after it. */
export const postponedVat = z.object({ coming: postponedList, unconfirmed: postponedList });

export const upcomingDeadlines = z.object({
  scope: dashboardScope,
  today: calendarDate,
  /** The F29 of the month that has ended: its general deadline, and then the 28th, which may itself be past. */
  next: deadline.extend({
    daysLeft: z.number().int(),
    /** The general deadline, once it is past. */
    withPaymentEndedOn: calendarDate.nullable(),
    filed: tally,
    pending: tally,
    unknown: tally,
    /** These three divide `pending`. */
    due: tally,
    unconfirmed: tally,
    overdue: tally,
  }),
  /** Every deadline of the coming months, soonest first: F29s, postponed IVA, notices and the yearly returns. */
  deadlines: z.array(deadline),
  postponed: postponedVat,
  /** The holiday table ends before one of the dates. */
  provisional: z.boolean(),
});

export const chart = z.object({
  type: z.literal('lines'),
  data: z.array(z.object({ name: z.string(), points: z.array(z.object({ time: calendarDate, value: z.number() })) })),
});

/** The portfolio as it was known at the end of each month, and today. */
export const portfolioChart = chart.extend({
  scope: dashboardScope,
  /** In the order of `chartConfig.series`. */
  data: z.array(chart.shape.data.element.extend({ key: z.enum(['exposure', 'contingent', 'risk', 'assessed']) })),
});

/** How to title and format the series of `chart/portfolio` or `chart/sii/companies`. */
export const chartConfigQuery = z.object({ key: z.string().max(100).default('portfolio') });
export const chartConfig = z.object({
  key: z.string(),
  type: z.enum(['lines', 'bars']),
  title: z.string(),
  description: z.string(),
  series: z.array(z.object({ key: z.string(), name: z.string(), unit: z.enum(['pesos', 'score', 'count']) })),
});

export const NEWS_KINDS = [
  'first-assessment',
  'new-findings',
  'changed-findings',
  'resolved-findings',
  'level-changed',
  'run-failed',
  'source-failed',
  'credentials-rejected',
] as const;

export const newsItem = z.object({
  id: z.string(),
  kind: z.enum(NEWS_KINDS),
  tone: z.enum(['bad', 'good', 'neutral']),
  at: instant,
  riskSubjectId: id,
  riskSubjectName: z.string(),
  sample: z.boolean(),
  pipelineId: id.nullable(),
  title: z.string(),
  message: z.string(),
});

export const news = z.object({ scope: dashboardScope, news: z.array(newsItem) });

export const indicators = z.object({
  indicators: z.array(
    z.object({
      key: z.enum(['utm', 'uta', 'uf', 'ipc', 'interest']),
      name: z.string(),
      value: z.number(),
      unit: z.enum(['pesos', 'index', 'percent']),
      /** How many to show. */
      decimals: count,
      /** The month that the value belongs to, and that date in words. */
      period,
      dateLabel: z.string(),
      source: z.string(),
      /** A newer value should exist by now. */
      outdated: z.boolean(),
    }),
  ),
});

const activityCounts = z.object({ assessments: count, failed: count, uploads: count, explanations: count });

/** This workspace's activity. `thisMonth` is the month in Santiago. */
export const activity = z.object({
  scope: dashboardScope,
  period,
  thisMonth: activityCounts,
  total: activityCounts,
  running: count,
  lastRunAt: instant.nullable(),
});

export const unavailable = z.object({ available: z.literal(false), reason: z.string() });

/** With `riskSubjectId`, the `sii` routes place that client among the companies of its activity. */
export const peersQuery = z.object({ riskSubjectId: id.optional() });

const listed = { available: z.literal(true), source: z.string(), importedAt: instant };

export const companyStatistics = z.discriminatedUnion('available', [
  unavailable,
  z.object({
    ...listed,
    companies: count,
    active: count,
    closed: count,
    /** Null without `riskSubjectId`. */
    peers: z
      .discriminatedUnion('available', [
        unavailable,
        z.object({
          available: z.literal(true),
          activity: z.string(),
          salesBand: count,
          segment: z.enum(SEGMENTS),
          /** Of its activity with a known sales band, itself included: how many sell less, alike and more. */
          companies: count,
          smaller: count,
          alike: count,
          larger: count,
          summary: z.string(),
        }),
      ])
      .nullable(),
  }),
]);

/** Active companies by sales band, smallest first. `own` marks the client's. */
export const companyChart = z.discriminatedUnion('available', [
  unavailable,
  z.object({
    ...listed,
    type: z.literal('bars'),
    /** Null for every activity together. */
    activity: z.string().nullable(),
    data: z.array(
      z.object({ salesBand: count, label: z.string(), segment: z.enum(SEGMENTS), companies: count, own: z.boolean() }),
    ),
  }),
]);

export type DashboardScope = z.infer<typeof dashboardScope>;
export type Tally = z.infer<typeof tally>;
export type PortfolioStatistics = z.infer<typeof portfolioStatistics>;
export type WorkItem = z.infer<typeof workItem>;
export type WorkList = z.infer<typeof workList>;
export type PostponedVat = z.infer<typeof postponedVat>;
export type Deadline = z.infer<typeof deadline>;
export type UpcomingDeadlines = z.infer<typeof upcomingDeadlines>;
export type PortfolioChart = z.infer<typeof portfolioChart>;
export type ChartConfig = z.infer<typeof chartConfig>;
export type NewsItem = z.infer<typeof newsItem>;
export type News = z.infer<typeof news>;
export type Indicators = z.infer<typeof indicators>;
export type Activity = z.infer<typeof activity>;
export type Unavailable = z.infer<typeof unavailable>;
export type CompanyStatistics = z.infer<typeof companyStatistics>;
export type CompanyChart = z.infer<typeof companyChart>;
export type ScopeQuery = z.infer<typeof scopeQuery>;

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

export type Trends = z.infer<typeof trends>;
export type ChartRequest = z.infer<typeof chartRequest>;
export type Chart = z.infer<typeof chart>;
