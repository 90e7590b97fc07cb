import type { Feature } from '../../infra/feature.ts';
import { proposalRoutes } from './proposal-routes.ts';
import { sessionSyncRoutes } from './routes.ts';

export { type CheckedStep, checkSii } from './check.ts';
export { estimateSyncSeconds } from './estimate.ts';
export { fetchTaxpayerRecords } from './taxpayer-records.ts';

export const siiSync: Feature = {
  routes(api, services) {
    sessionSyncRoutes(api, services);
    proposalRoutes(api, services);
  },
};
