import { today } from '../../infra/clock.ts';
import type { Routes } from '../../infra/feature.ts';
import type { Actor } from '../../infra/http/api.ts';
import { loadParameterValues, requireSubject } from '../clients/index.ts';
import { workspaceActivity } from './activity.ts';
import { upcomingDeadlines } from './deadlines.ts';
import { indicatorsOn } from './indicators.ts';
import { highlights, latestNews } from './news.ts';
import { companyChart, companyStatistics, NO_LIST_OF_INDIVIDUALS } from './peers.ts';
import { openPortfolio } from './portfolio-view.ts';
import { portfolioStatistics } from './statistics.ts';
import { chartConfigOf, portfolioChart } from './trend.ts';
import { workList } from './work-list.ts';

export const dashboardRoutes: Routes = ({ db }) => {
  const compared = (user: Actor, id?: string) => (id ? requireSubject(db, user.workspaceId, id) : null);
  return {
    getPortfolioStatistics: async ({ user, query }) => portfolioStatistics(await openPortfolio(db, user, query)),
    getActivity: async ({ user, query }) => workspaceActivity(await openPortfolio(db, user, query)),
    getDeadlines: async ({ user, query }) => upcomingDeadlines(await openPortfolio(db, user, query)),
    getPortfolioChart: async ({ user, query }) => portfolioChart(await openPortfolio(db, user, query)),
    getWorkList: async ({ user, query }) => workList(await openPortfolio(db, user, query), query.limit),
    getNews: async ({ user, query }) => latestNews(await openPortfolio(db, user, query), query.limit),
    getHighlights: async ({ user, query }) => highlights(await openPortfolio(db, user, query), query.limit),
    getCompanyStatistics: async ({ user, query }) => companyStatistics(db, await compared(user, query.riskSubjectId)),
    getCompanyChart: async ({ user, query }) => companyChart(db, await compared(user, query.riskSubjectId)),
    getIndividualStatistics: () => NO_LIST_OF_INDIVIDUALS,
    getIndicators: async ({ user }) => ({
      indicators: indicatorsOn(today(), await loadParameterValues(db, user.workspaceId)),
    }),
    getChartConfig: ({ query }) => chartConfigOf(query.key),
  };
};
