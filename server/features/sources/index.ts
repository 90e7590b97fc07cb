import type { Feature } from '../../infra/feature.ts';
import { sessionSyncRoutes } from './routes.ts';

export { type CheckedStep, checkSii } from './check.ts';
export { type SourceContext, willFetch } from './context.ts';
export { estimateSyncSeconds } from './estimate.ts';
export { fetchPublicSources } from './public-sources.ts';
export { publicSupplierFacts } from './situations.ts';
export { fetchTaxpayerRecords } from './taxpayer-records.ts';

export const sources: Feature = { routes: sessionSyncRoutes };
