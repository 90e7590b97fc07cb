import { and, eq, gte } from 'drizzle-orm';
import type { Chart, ChartRequest } from '../../../../lib/contracts/dashboard.ts';
import { dayOfPeriod, periodOf } from '../../../../lib/domain/calendar-date.ts';
import { PipelineStatus } from '../../../../lib/domain/pipeline-status.ts';
import { now } from '../../../infra/clock.ts';
import type { Db } from '../../../infra/database/database.ts';
import { assessments, pipelines, storedUnder } from '../../../infra/database/schema/runs.ts';
import { standings } from '../../../infra/database/schema/standings.ts';
import type { Routes } from '../../../infra/feature.ts';
import { requireSubject, type SubjectRow } from '../../clients/index.ts';
import { type FinishedRun, type MonthlyValue, monthlyAverages, trendsOf } from './monthly.ts';

interface Series {
  name: string;
  months: MonthlyValue[];
}

const VAT_SERIES = [
  ['registeredDebit', 'Débito según registro'],
  ['declaredDebit', 'Débito declarado (F29)'],
  ['registeredCredit', 'Crédito según registro'],
  ['declaredCredit', 'Crédito declarado (F29)'],
] as const;

async function finishedRuns(db: Db, subject: SubjectRow): Promise<FinishedRun[]> {
  const { createdAt, status, score, exposure } = pipelines;
  const rows = await db
    .select({ createdAt, status, score, exposure })
    .from(pipelines)
    .where(
      and(eq(pipelines.riskSubjectId, subject.id), eq(pipelines.whatIf, false), gte(status, PipelineStatus.Available)),
    );
  return rows.map(({ status, ...run }) => ({ ...run, failed: status === PipelineStatus.Error }));
}

/** By tax period, from the latest assessment. */
async function vatSeries(db: Db, subject: SubjectRow): Promise<Series[]> {
  const [{ months = [] } = {}] = await db
    .select({ months: assessments.months })
    .from(assessments)
    .innerJoin(standings, eq(assessments.pipelineId, storedUnder(standings.assessedPipelineId)))
    .where(eq(standings.riskSubjectId, subject.id));
  return VAT_SERIES.map(([field, name]) => ({
    name,
    months: months.flatMap(({ period, [field]: value }) => (value === null ? [] : [{ period, value }])),
  }));
}

async function seriesOf(db: Db, subject: SubjectRow, metric: ChartRequest['metric']): Promise<Series[]> {
  if (metric === 'vat') return vatSeries(db, subject);
  const runs = await finishedRuns(db, subject);
  return metric === 'risk'
    ? [{ name: 'Puntaje de riesgo', months: monthlyAverages(runs, 'score') }]
    : [{ name: 'Exposición determinada', months: monthlyAverages(runs, 'exposure') }];
}

async function chartOf(db: Db, subject: SubjectRow, { metric, from, to }: ChartRequest): Promise<Chart> {
  const inRange = ({ period }: MonthlyValue) => (!from || period >= periodOf(from)) && (!to || period <= periodOf(to));
  const data = (await seriesOf(db, subject, metric)).map(({ name, months }) => ({
    name,
    points: months.filter(inRange).map(({ period, value }) => ({ time: dayOfPeriod(period, 1), value })),
  }));
  return { type: 'lines', data };
}

export const trendRoutes: Routes = ({ db }) => ({
  getTrends: async ({ user, params }) =>
    trendsOf(await finishedRuns(db, await requireSubject(db, user.workspaceId, params.id)), now()),

  getTrendChart: async ({ user, params, body }) =>
    chartOf(db, await requireSubject(db, user.workspaceId, params.id), body),
});
