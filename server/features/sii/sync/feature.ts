import type { Feature } from '../../../infra/feature.ts';
import { proposalRoutes } from './proposal-routes.ts';
import { sessionSyncRoutes } from './routes.ts';

export const siiSync: Feature = {
  routes: (services) => ({ ...sessionSyncRoutes(services), ...proposalRoutes(services) }),
};
