import type { Feature } from '../../infra/feature.ts';
import { sessionSyncRoutes } from './sync/routes.ts';

export { type CheckedStep, checkSii } from './access/check.ts';
export { type SourceContext, willFetch } from './access/context.ts';
export { fetchPublicSources } from './public/public-sources.ts';
export { publicSupplierFacts } from './public/situations.ts';
export { estimateSyncSeconds } from './sync/estimate.ts';
export { fetchTaxpayerRecords } from './sync/taxpayer-records.ts';

export const sources: Feature = { routes: sessionSyncRoutes };
