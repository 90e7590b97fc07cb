import type {
  Activity,
  ChartConfig,
  CompanyChart,
  CompanyStatistics,
  Indicators,
  News,
  PortfolioChart,
  PortfolioStatistics,
  Unavailable,
  UpcomingDeadlines,
  WorkList,
} from '../../contracts/dashboard.ts';
import { withQuery } from '../api.ts';
import { useOwnerFilter } from '../stores/portfolio-view.ts';
import { useResource } from '../use-resource.ts';

interface Replies {
  portfolio: WorkList;
  'statistics/portfolio': PortfolioStatistics;
  'statistics/soothsayer': Activity;
  'statistics/sii_companies': CompanyStatistics;
  'statistics/sii_individuals': Unavailable;
  'deadlines/upcoming': UpcomingDeadlines;
  'chart/portfolio': PortfolioChart;
  'chart/config': ChartConfig;
  'chart/sii/companies': CompanyChart;
  news: News;
  'news/highlights': News;
  indicators: Indicators;
}

type DashboardQuery = { sample?: boolean; limit?: number; riskSubjectId?: string; key?: string };

export const useDashboard = <Route extends keyof Replies>(route: Route, query: DashboardQuery = {}) =>
  useResource<Replies[Route]>(withQuery(`/api/dashboard/${route}`, { ...query, owner: useOwnerFilter() }), {
    saved: true,
    keepPrevious: true,
  });
