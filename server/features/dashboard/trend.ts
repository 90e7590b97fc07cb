import { eq, sql } from 'drizzle-orm';
import type { PortfolioChart } from '../../../lib/contracts/dashboard.ts';
import { dayOfPeriod, periodOf } from '../../../lib/domain/calendar-date.ts';
import { addMonths, type Period } from '../../../lib/domain/period.ts';
import { PipelineStatus } from '../../../lib/domain/pipeline-status.ts';
import { SANTIAGO } from '../../../lib/domain/santiago-time.ts';
import { rowsOf } from '../../infra/database/database.ts';
import { pipelines } from '../../infra/database/schema/runs.ts';
import { PORTFOLIO_SERIES } from './chart-configs.ts';
import type { PortfolioView } from './portfolio-view.ts';

const MONTHS_SHOWN = 12;

type Month = { period: Period } & Record<(typeof PORTFOLIO_SERIES)[number]['key'], number | null>;

/** An assessment stands until its taxpayer's next, so a month in which few were evaluated shows no false drop. */
function monthEnds({ db, today, within }: PortfolioView): Promise<Month[]> {
  const first = dayOfPeriod(addMonths(periodOf(today), 1 - MONTHS_SHOWN), 1);
  return rowsOf(
    db,
    sql`
      with runs as (
        select score, exposure, contingent_exposure, created_at as since,
          lead(created_at, 1, 'infinity') over (partition by risk_subject_id order by sequence) as until
        from ${pipelines}
        where ${within(pipelines, eq(pipelines.status, PipelineStatus.Available))}
      ), months as materialized (
        select to_char(start, 'YYYY-MM') as period, (start + interval '1 month') at time zone ${SANTIAGO} as ends
        from generate_series(${first}::timestamp, ${today}::timestamp, interval '1 month') as start
      )
      select period, sum(exposure)::float8 as exposure, sum(contingent_exposure)::float8 as contingent,
        round(avg(score)::numeric, 2)::float8 as risk, count(*)::int as assessed
      from months join runs on since < ends and until >= ends and score is not null
      group by period
      order by period`,
  );
}

export async function portfolioChart(portfolio: PortfolioView): Promise<PortfolioChart> {
  const months = await portfolio.cached('trend', () => monthEnds(portfolio));
  const data = PORTFOLIO_SERIES.map(({ key, name }) => ({
    key,
    name,
    points: months.flatMap(({ period, [key]: value }) =>
      value === null ? [] : [{ time: dayOfPeriod(period, 1), value }],
    ),
  }));
  return { type: 'lines', scope: portfolio.scope, data };
}
