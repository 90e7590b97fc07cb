import { eq, gte, lt, max, type SQL, sql } from 'drizzle-orm';
import type { PgColumn } from 'drizzle-orm/pg-core';
import type { Activity } from '../../../lib/contracts/dashboard.ts';
import { periodOf } from '../../../lib/domain/calendar-date.ts';
import { PipelineStatus } from '../../../lib/domain/pipeline-status.ts';
import { explanations, riskSubjects } from '../../infra/database/schema/portfolio.ts';
import { queries } from '../../infra/database/schema/records.ts';
import { pipelines } from '../../infra/database/schema/runs.ts';
import { underWay } from '../evaluation/index.ts';
import { countWhere, type PortfolioView } from './portfolio-view.ts';

const spans = ({ monthStart }: PortfolioView, createdAt: PgColumn) => ({
  thisMonth: countWhere(gte(createdAt, monthStart)),
  total: sql<number>`count(*)::int`,
});

async function countRuns({ db, within }: PortfolioView, when: SQL) {
  const endedIn = (status: PipelineStatus) => countWhere(eq(pipelines.status, status));
  const [runs] = await db
    .select({
      assessments: endedIn(PipelineStatus.Available),
      failed: endedIn(PipelineStatus.Error),
      running: countWhere(underWay),
      lastAt: max(pipelines.createdAt),
    })
    .from(pipelines)
    .where(within(pipelines, when));
  return runs as NonNullable<typeof runs>;
}

async function countActivity(portfolio: PortfolioView): Promise<Omit<Activity, 'scope' | 'period'>> {
  const { db, monthStart, within, cachedHistory } = portfolio;
  const earlier = await cachedHistory('runs', () => countRuns(portfolio, lt(pipelines.createdAt, monthStart)));
  const recent = await countRuns(portfolio, gte(pipelines.createdAt, monthStart));
  const [uploads] = await db
    .select(spans(portfolio, queries.createdAt))
    .from(queries)
    .innerJoin(riskSubjects, eq(riskSubjects.id, queries.riskSubjectId))
    .where(within(riskSubjects, eq(queries.channel, 'file')));
  const [explained] = await db
    .select(spans(portfolio, explanations.createdAt))
    .from(explanations)
    .innerJoin(riskSubjects, eq(riskSubjects.id, explanations.riskSubjectId))
    .where(within(riskSubjects));
  const others = (span: 'thisMonth' | 'total') => ({
    uploads: uploads?.[span] ?? 0,
    explanations: explained?.[span] ?? 0,
  });
  const ever = (count: 'assessments' | 'failed' | 'running') => earlier[count] + recent[count];
  return {
    thisMonth: { assessments: recent.assessments, failed: recent.failed, ...others('thisMonth') },
    total: { assessments: ever('assessments'), failed: ever('failed'), ...others('total') },
    running: ever('running'),
    lastRunAt: (recent.lastAt ?? earlier.lastAt)?.toISOString() ?? null,
  };
}

export const workspaceActivity = async (portfolio: PortfolioView): Promise<Activity> => ({
  scope: portfolio.scope,
  period: periodOf(portfolio.today),
  ...(await portfolio.cached('activity', () => countActivity(portfolio))),
});
