import { eq, max, type SQL, sql } from 'drizzle-orm';
import type { PgColumn } from 'drizzle-orm/pg-core';
import type { Activity } from '../../../lib/contracts/dashboard.ts';
import { dayOfPeriod, periodOf } from '../../../lib/domain/calendar-date.ts';
import { PipelineStatus } from '../../../lib/domain/pipeline-status.ts';
import { SANTIAGO } from '../../../lib/domain/santiago-time.ts';
import { explanations, riskSubjects } from '../../infra/database/schema/portfolio.ts';
import { queries } from '../../infra/database/schema/records.ts';
import { pipelines } from '../../infra/database/schema/runs.ts';
import { underWay } from '../pipelines/index.ts';
import { countWhere, type PortfolioView } from './portfolio-view.ts';

type Span = 'thisMonth' | 'total';

function spans({ today }: PortfolioView, createdAt: PgColumn, condition: SQL = sql`true`): Record<Span, SQL<number>> {
  const monthStart = sql`${dayOfPeriod(periodOf(today), 1)}::timestamp at time zone ${SANTIAGO}`;
  return { thisMonth: countWhere(sql`${condition} and ${createdAt} >= ${monthStart}`), total: countWhere(condition) };
}

async function countActivity(portfolio: PortfolioView): Promise<Omit<Activity, 'scope' | 'period'>> {
  const { db, within } = portfolio;
  const endedIn = (status: PipelineStatus) => spans(portfolio, pipelines.createdAt, eq(pipelines.status, status));
  const [runs] = await db
    .select({
      assessments: endedIn(PipelineStatus.Available),
      failed: endedIn(PipelineStatus.Error),
      running: countWhere(underWay),
      lastAt: max(pipelines.createdAt),
    })
    .from(pipelines)
    .where(within(pipelines));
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
  const over = (span: Span) => ({
    assessments: runs?.assessments[span] ?? 0,
    failed: runs?.failed[span] ?? 0,
    uploads: uploads?.[span] ?? 0,
    explanations: explained?.[span] ?? 0,
  });
  return {
    thisMonth: over('thisMonth'),
    total: over('total'),
    running: runs?.running ?? 0,
    lastRunAt: runs?.lastAt?.toISOString() ?? null,
  };
}

export const workspaceActivity = async (portfolio: PortfolioView): Promise<Activity> => ({
  scope: portfolio.scope,
  period: periodOf(portfolio.today),
  ...(await portfolio.cached('activity', () => countActivity(portfolio))),
});
