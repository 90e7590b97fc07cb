import { eq, type SQL, sql } from 'drizzle-orm';
import type { PortfolioStatistics, Tally } from '../../../lib/contracts/dashboard.ts';
import { SUBJECT_VIEWS, type SubjectView } from '../../../lib/contracts/risk-subject.ts';
import type { CalendarDate } from '../../../lib/domain/calendar-date.ts';
import type { RiskLevel } from '../../../lib/domain/risk-level.ts';
import type { Tax } from '../../../lib/domain/taxes.ts';
import { riskSubjects } from '../../infra/database/schema/portfolio.ts';
import { standings } from '../../infra/database/schema/standings.ts';
import { ownStanding, viewCondition } from '../clients/index.ts';
import { countWhere, type PortfolioView } from './portfolio-view.ts';

const WORST_FIRST: RiskLevel[] = ['critical', 'high', 'medium', 'low', 'unknown'];

function countsOf<Key extends string>(keys: readonly Key[], conditionOf: (key: Key) => SQL) {
  return Object.fromEntries(keys.map((key) => [key, countWhere(conditionOf(key))])) as Record<Key, SQL<number>>;
}

const ofKnownLevel = sql`filter (where ${standings.level} <> 'unknown')`;

/** Every total of the portfolio, in one pass over its taxpayers. */
export const totalsOf = ({ db, today, within, cached }: PortfolioView) =>
  cached('totals', async () => {
    const [totals] = await db
      .select({
        subjects: sql<number>`count(*)::int`,
        views: countsOf(SUBJECT_VIEWS, (view) => viewCondition(view, today)),
        levels: countsOf(WORST_FIRST, (level) => eq(standings.level, level)),
        determined: sql<number | null>`sum(${standings.exposure})::float8`,
        contingent: sql<number | null>`sum(${standings.contingentExposure})::float8`,
        provisional: sql<boolean>`coalesce(bool_or(${standings.provisional}) ${ofKnownLevel}, false)`,
        scored: {
          exposure: sql<number | null>`(sum(${standings.exposure}) ${ofKnownLevel})::float8`,
          contingent: sql<number | null>`(sum(${standings.contingentExposure}) ${ofKnownLevel})::float8`,
          risk: sql<
            number | null
          >`round((sum(${standings.score}) / nullif(count(${standings.score}), 0))::numeric, 2)::float8`,
          assessed: sql<number>`count(${standings.score})::int`,
        },
        coverage: {
          subjectsKnown: sql<number>`count(${standings.exposure})::int`,
          periodsReconciled: sql<number>`coalesce(sum(${standings.periodsReconciled}), 0)::int`,
          periodsInRange: sql<number>`coalesce(sum(${standings.periodsInRange}), 0)::int`,
          oldestAsOf: sql<CalendarDate | null>`(min(${standings.asOf}) ${ofKnownLevel})::text`,
          newestAsOf: sql<CalendarDate | null>`(max(${standings.asOf}) ${ofKnownLevel})::text`,
        },
      })
      .from(standings)
      .leftJoin(riskSubjects, ownStanding)
      .where(within(standings));
    return totals as NonNullable<typeof totals>;
  });

const exposureByTax = ({ db, within, cached }: PortfolioView) =>
  cached('taxes', async () => {
    const rows = await db
      .select({ tax: sql<Tax>`part.key`, amount: sql<number>`sum(part.value::numeric)::float8` })
      .from(sql`${standings}, jsonb_each(${standings.exposureByTax}) part`)
      .where(within(standings, viewCondition('with-exposure')))
      .groupBy(sql`part.key`);
    return Object.fromEntries(rows.map(({ tax, amount }) => [tax, amount]));
  });

/** Gives the count of any view, with the filter that lists it. */
export async function talliesOf(portfolio: PortfolioView): Promise<(view: SubjectView) => Tally> {
  const { views } = await totalsOf(portfolio);
  return (view) => ({ count: views[view], filter: { sample: portfolio.scope.sample, view } });
}

export async function portfolioStatistics(portfolio: PortfolioView): Promise<PortfolioStatistics> {
  const { scope } = portfolio;
  const { sample } = scope;
  const totals = await totalsOf(portfolio);
  const tally = await talliesOf(portfolio);
  return {
    scope,
    subjects: { count: totals.subjects, filter: { sample } },
    views: Object.fromEntries(SUBJECT_VIEWS.map((view) => [view, tally(view)])) as PortfolioStatistics['views'],
    exposure: {
      determined: { ...tally('with-exposure'), amount: totals.determined },
      byTax: await exposureByTax(portfolio),
      contingent: { ...tally('with-contingent'), amount: totals.contingent },
      provisional: totals.provisional,
      coverage: totals.coverage,
    },
    distribution: WORST_FIRST.map((level) => ({ level, count: totals.levels[level], filter: { sample, level } })),
  };
}
