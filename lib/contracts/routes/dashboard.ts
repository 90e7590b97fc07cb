import * as dashboard from '../dashboard.ts';
import { chart, chartRequest, trends } from '../dashboard.ts';
import { sampleState } from '../risk-subject.ts';
import type { RouteTable } from './route.ts';

const totals = {
  access: 'key',
  reads: ['subjects', 'standings', 'runs', 'records', 'closing', 'follow-ups', 'notices'],
  query: dashboard.scopeQuery,
} as const;
const list = { ...totals, query: dashboard.limitedQuery };
const peers = { access: 'key', reads: ['subjects'], query: dashboard.peersQuery } as const;
const sampling = { access: 'key', changes: ['subjects', 'runs', 'records'], reply: sampleState } as const;

export const dashboardRoutes = {
  getPortfolioStatistics: {
    ...totals,
    at: 'GET /api/dashboard/statistics/portfolio',
    summary: "Get the portfolio's totals",
    reply: dashboard.portfolioStatistics,
  },
  getActivity: {
    ...totals,
    at: 'GET /api/dashboard/statistics/soothsayer',
    summary: "Get the workspace's activity",
    reply: dashboard.activity,
  },
  getDeadlines: {
    ...totals,
    at: 'GET /api/dashboard/deadlines/upcoming',
    summary: 'Get the coming F29 deadlines',
    reply: dashboard.upcomingDeadlines,
  },
  getPortfolioChart: {
    ...totals,
    at: 'GET /api/dashboard/chart/portfolio',
    summary: 'Chart the portfolio by month',
    reply: dashboard.portfolioChart,
  },
  getWorkList: {
    ...list,
    at: 'GET /api/dashboard/portfolio',
    summary: 'List who needs attention',
    reply: dashboard.workList,
  },
  getNews: { ...list, at: 'GET /api/dashboard/news', summary: "List the portfolio's events", reply: dashboard.news },
  getHighlights: {
    ...list,
    at: 'GET /api/dashboard/news/highlights',
    summary: 'List the recent bad news',
    reply: dashboard.news,
  },
  getCompanyStatistics: {
    ...peers,
    at: 'GET /api/dashboard/statistics/sii_companies',
    summary: 'Count the listed companies',
    reply: dashboard.companyStatistics,
  },
  getCompanyChart: {
    ...peers,
    at: 'GET /api/dashboard/chart/sii/companies',
    summary: 'Chart the listed companies by sales band',
    reply: dashboard.companyChart,
  },
  getIndividualStatistics: {
    at: 'GET /api/dashboard/statistics/sii_individuals',
    summary: 'Say why individuals have no statistics',
    access: 'key',
    reads: [],
    reply: dashboard.unavailable,
  },
  getIndicators: {
    at: 'GET /api/dashboard/indicators',
    summary: 'Get UTM, UF, IPC and penal interest',
    access: 'key',
    reads: ['parameters'],
    reply: dashboard.indicators,
  },
  getChartConfig: {
    at: 'GET /api/dashboard/chart/config',
    summary: 'Describe a chart',
    access: 'key',
    reads: [],
    query: dashboard.chartConfigQuery,
    reply: dashboard.chartConfig,
  },

  getTrends: {
    at: 'GET /api/risk-subjects/:id/trends',
    summary: "Get a taxpayer's monthly averages",
    access: 'key',
    reads: ['runs'],
    reply: trends,
  },
  getTrendChart: {
    at: 'POST /api/risk-subjects/:id/trends/chart',
    summary: 'Chart one metric by month',
    access: 'key',
    reads: ['runs'],
    body: chartRequest,
    reply: chart,
  },

  countSamples: {
    at: 'GET /api/samples',
    summary: 'Count the sample taxpayers',
    access: 'key',
    reads: ['subjects'],
    reply: sampleState,
  },
  loadSamples: { ...sampling, at: 'POST /api/samples', summary: 'Load the sample portfolio and start its runs' },
  removeSamples: { ...sampling, at: 'DELETE /api/samples', summary: 'Remove the sample portfolio and all its data' },
} as const satisfies RouteTable;
