import { eq, type SQL, sql } from 'drizzle-orm';
import type { PortfolioStatistics, Tally } from '../../../lib/contracts/dashboard.ts';
import { SUBJECT_VIEWS, type SubjectView } from '../../../lib/contracts/risk-subject.ts';
import type { CalendarDate } from '../../../lib/domain/calendar-date.ts';
import type { RiskLevel } from '../../../lib/domain/risk-level.ts';
import { riskSubjects } from '../../infra/database/schema/portfolio.ts';
import { periodFallingDue, viewCondition } from '../risk-subjects/index.ts';
import { countWhere, type PortfolioView } from './portfolio-view.ts';

const WORST_FIRST: RiskLevel[] = ['critical', 'high', 'medium', 'low', 'unknown'];

function countsOf<Key extends string>(keys: readonly Key[], conditionOf: (key: Key) => SQL) {
  return Object.fromEntries(keys.map((key) => [key, countWhere(conditionOf(key))])) as Record<Key, SQL<number>>;
}

const ofKnownLevel = sql`filter (where ${riskSubjects.level} <> 'unknown')`;

/** Every total of the portfolio, in one pass over its taxpayers. */
export const totalsOf = ({ db, today, within, cached }: PortfolioView) =>
  cached('totals', async () => {
    const duePeriod = periodFallingDue(today);
    const [totals] = await db
      .select({
        subjects: sql<number>`count(*)::int`,
        views: countsOf(SUBJECT_VIEWS, (view) => viewCondition(view, duePeriod)),
        levels: countsOf(WORST_FIRST, (level) => eq(riskSubjects.level, level)),
        newFindings: sql<number>`coalesce(sum(${riskSubjects.newFindingCount}), 0)::int`,
        determined: sql<number | null>`sum(${riskSubjects.exposure})::float8`,
        contingent: sql<number | null>`sum(${riskSubjects.contingentExposure})::float8`,
        provisional: sql<boolean>`coalesce(bool_or(${riskSubjects.provisional}) ${ofKnownLevel}, false)`,
        scored: {
          exposure: sql<number | null>`(sum(${riskSubjects.exposure}) ${ofKnownLevel})::float8`,
          contingent: sql<number | null>`(sum(${riskSubjects.contingentExposure}) ${ofKnownLevel})::float8`,
          risk: sql<
            number | null
          >`round((sum(${riskSubjects.score}) / nullif(count(${riskSubjects.score}), 0))::numeric, 2)::float8`,
          assessed: sql<number>`count(${riskSubjects.score})::int`,
        },
        coverage: {
          subjectsKnown: sql<number>`count(${riskSubjects.exposure})::int`,
          periodsReconciled: sql<number>`coalesce(sum(${riskSubjects.periodsReconciled}), 0)::int`,
          periodsInRange: sql<number>`coalesce(sum(${riskSubjects.periodsInRange}), 0)::int`,
          oldestAsOf: sql<CalendarDate | null>`(min(${riskSubjects.assessedAsOf}) ${ofKnownLevel})::text`,
          newestAsOf: sql<CalendarDate | null>`(max(${riskSubjects.assessedAsOf}) ${ofKnownLevel})::text`,
        },
      })
      .from(riskSubjects)
      .where(within(riskSubjects));
    return totals as NonNullable<typeof totals>;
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
    upToDate: tally('up-to-date'),
    withFindings: tally('with-findings'),
    notAssessed: tally('not-assessed'),
    failed: tally('failed'),
    rejectedCredentials: tally('rejected-credentials'),
    newFindings: { ...tally('new-findings'), findings: totals.newFindings },
    exposure: {
      determined: { ...tally('with-exposure'), amount: totals.determined },
      contingent: { ...tally('with-contingent'), amount: totals.contingent },
      provisional: totals.provisional,
      coverage: {
        ...totals.coverage,
        subjectsUnknown: tally('not-assessed'),
      },
    },
    distribution: WORST_FIRST.map((level) => ({ level, count: totals.levels[level], filter: { sample, level } })),
  };
}
