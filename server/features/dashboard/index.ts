import type { Feature } from '../../infra/feature.ts';
import { dashboardRoutes } from './routes.ts';
import { sampleRoutes } from './samples/sample-portfolio.ts';
import { trendRoutes } from './trends/routes.ts';

export const dashboard: Feature = { routes: [dashboardRoutes, trendRoutes, sampleRoutes] };
