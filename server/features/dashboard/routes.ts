import type { z } from 'zod';
import * as contract from '../../../lib/contracts/dashboard.ts';
import { today } from '../../infra/clock.ts';
import type { Feature } from '../../infra/feature.ts';
import type { Api } from '../../infra/http/api.ts';
import type { Services } from '../../infra/services.ts';
import { loadParameterValues, requireSubject } from '../clients/index.ts';
import { workspaceActivity } from './activity.ts';
import { chartConfigOf } from './chart-configs.ts';
import { upcomingDeadlines } from './deadlines.ts';
import { indicatorsOn } from './indicators.ts';
import { highlights, latestNews } from './news.ts';
import { companyChart, companyStatistics, NO_LIST_OF_INDIVIDUALS } from './peers.ts';
import { openPortfolio } from './portfolio-view.ts';
import { portfolioStatistics } from './statistics.ts';
import { portfolioChart } from './trend.ts';
import { workList } from './work-list.ts';

const described = (summary: string, reply: z.ZodType) => ({ summary, tags: ['dashboard'], response: { 200: reply } });

const TOTALS = [
  ['statistics/portfolio', "Get the portfolio's totals", contract.portfolioStatistics, portfolioStatistics],
  ['statistics/soothsayer', "Get the workspace's activity", contract.activity, workspaceActivity],
  ['deadlines/upcoming', 'Get the coming F29 deadlines', contract.upcomingDeadlines, upcomingDeadlines],
  ['chart/portfolio', 'Chart the portfolio by month', contract.portfolioChart, portfolioChart],
] as const;

const LISTS = [
  ['portfolio', 'List who needs attention', contract.workList, workList],
  ['news', "List the portfolio's events", contract.news, latestNews],
  ['news/highlights', 'List the recent bad news', contract.news, highlights],
] as const;

const PEERS = [
  ['statistics/sii_companies', 'Count the listed companies', contract.companyStatistics, companyStatistics],
  ['chart/sii/companies', 'Chart the listed companies by sales band', contract.companyChart, companyChart],
] as const;

function routes(api: Api, { db }: Services): void {
  for (const [path, summary, reply, read] of TOTALS)
    api.get(
      `/api/dashboard/${path}`,
      { schema: { ...described(summary, reply), querystring: contract.scopeQuery } },
      async ({ user, query }) => read(await openPortfolio(db, user, query)),
    );

  for (const [path, summary, reply, read] of LISTS)
    api.get(
      `/api/dashboard/${path}`,
      { schema: { ...described(summary, reply), querystring: contract.limitedQuery } },
      async ({ user, query }) => read(await openPortfolio(db, user, query), query.limit),
    );

  for (const [path, summary, reply, read] of PEERS)
    api.get(
      `/api/dashboard/${path}`,
      { schema: { ...described(summary, reply), querystring: contract.peersQuery } },
      async ({ user, query: { riskSubjectId } }) =>
        read(db, riskSubjectId ? await requireSubject(db, user.workspaceId, riskSubjectId) : null),
    );

  api.get(
    '/api/dashboard/statistics/sii_individuals',
    { schema: described('Say why individuals have no statistics', contract.unavailable) },
    async () => NO_LIST_OF_INDIVIDUALS,
  );

  api.get(
    '/api/dashboard/indicators',
    { schema: described('Get UTM, UF, IPC and penal interest', contract.indicators) },
    async ({ user }) => ({
      indicators: indicatorsOn(today(), await loadParameterValues(db, user.workspaceId)),
    }),
  );

  api.get(
    '/api/dashboard/chart/config',
    { schema: { ...described('Describe a chart', contract.chartConfig), querystring: contract.chartConfigQuery } },
    async ({ query }) => chartConfigOf(query.key),
  );
}

export const dashboardFeature: Feature = { routes };
