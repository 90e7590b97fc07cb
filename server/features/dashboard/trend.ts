import { eq, lt, sql } from 'drizzle-orm';
import type { ChartConfig, PortfolioChart } from '../../../lib/contracts/dashboard.ts';
import { dayOfPeriod, periodOf } from '../../../lib/domain/calendar-date.ts';
import { addMonths, type Period } from '../../../lib/domain/period.ts';
import { PipelineStatus } from '../../../lib/domain/pipeline-status.ts';
import { SANTIAGO } from '../../../lib/domain/santiago-time.ts';
import { rowsOf } from '../../infra/database/database.ts';
import { pipelines } from '../../infra/database/schema/runs.ts';
import { notFound } from '../../infra/refusal.ts';
import type { PortfolioView } from './portfolio-view.ts';
import { totalsOf } from './statistics.ts';

const PORTFOLIO_SERIES = [
  { key: 'exposure', name: 'Exposición determinada', unit: 'pesos' },
  { key: 'contingent', name: 'Exposición contingente', unit: 'pesos' },
  { key: 'risk', name: 'Puntaje de riesgo promedio', unit: 'score' },
  { key: 'assessed', name: 'Contribuyentes con nivel conocido', unit: 'count' },
] as const;

const CONFIGS: ChartConfig[] = [
  {
    key: 'portfolio',
    type: 'lines',
    title: 'Evolución de la cartera',
    description: 'Lo que se sabía al cierre de cada mes, con la última evaluación de cada contribuyente.',
    series: [...PORTFOLIO_SERIES],
  },
  {
    key: 'sii/companies',
    type: 'bars',
    title: 'Empresas por tramo de ventas',
    description: 'Personas jurídicas vigentes, según la nómina de empresas del SII.',
    series: [{ key: 'companies', name: 'Empresas', unit: 'count' }],
  },
];

/** `sii_companies`, as the statistics route spells it, is the same key. */
export function chartConfigOf(key: string): ChartConfig {
  const config = CONFIGS.find((known) => known.key === key.replace(/[_-]/, '/'));
  if (!config) throw notFound(`No existe ese gráfico. Usa ${CONFIGS.map((known) => known.key).join(' o ')}.`);
  return config;
}

const ENDED_MONTHS_SHOWN = 11;

type Month = { period: Period } & Record<(typeof PORTFOLIO_SERIES)[number]['key'], number | null>;

/**
 * An assessment stands until its taxpayer's next, so a month in which few were evaluated shows no false drop.
 * `since` and `until` count the months ended by then: grouping on them first leaves few rows to join.
 */
function monthEnds({ db, today, monthStart, within }: PortfolioView): Promise<Month[]> {
  const [first, last] = [-ENDED_MONTHS_SHOWN, -1].map((months) => dayOfPeriod(addMonths(periodOf(today), months), 1));
  return rowsOf(
    db,
    sql`
      with months as materialized (
        select position, to_char(start, 'YYYY-MM') as period, (start + interval '1 month') at time zone ${SANTIAGO} as ends
        from generate_series(${first}::timestamp, ${last}::timestamp, interval '1 month') with ordinality as m(start, position)
      ), runs as (
        select risk_subject_id, sequence, score, exposure, contingent_exposure,
          width_bucket(created_at, (select array_agg(ends order by ends) from months)) as since
        from ${pipelines}
        where ${within(pipelines, eq(pipelines.status, PipelineStatus.Available), lt(pipelines.createdAt, monthStart))}
      ), spans as (
        select since, until, sum(exposure) as exposure, sum(contingent_exposure) as contingent, sum(score) as score, count(*) as assessed
        from (select *, lead(since, 1, ${ENDED_MONTHS_SHOWN}::int) over (partition by risk_subject_id order by sequence) as until from runs) standing
        where score is not null
        group by since, until
      )
      select period, sum(exposure)::float8 as exposure, sum(contingent)::float8 as contingent,
        round((sum(score) / sum(assessed))::numeric, 2)::float8 as risk, sum(assessed)::int as assessed
      from months join spans on position > since and position <= until
      group by period
      order by period`,
  );
}

export async function portfolioChart(portfolio: PortfolioView): Promise<PortfolioChart> {
  const { scored } = await totalsOf(portfolio);
  const ended = await portfolio.cachedHistory('trend', () => monthEnds(portfolio));
  const months = scored.assessed > 0 ? [...ended, { period: periodOf(portfolio.today), ...scored }] : ended;
  const data = PORTFOLIO_SERIES.map(({ key, name }) => ({
    key,
    name,
    points: months.flatMap(({ period, [key]: value }) =>
      value === null ? [] : [{ time: dayOfPeriod(period, 1), value }],
    ),
  }));
  return { type: 'lines', scope: portfolio.scope, data };
}
