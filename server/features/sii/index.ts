import type { Feature } from '../../infra/feature.ts';
import { proposalRoutes, sessionSyncRoutes } from './sync/routes.ts';

export { report, willFetch } from './access/context.ts';
export { describeHold } from './access/hold.ts';
export { loadProposal } from './proposals/store.ts';
export { fetchPublicSources } from './public/look-ups.ts';
export { publicSupplierFacts } from './public/situations.ts';
export { type CheckedStep, checkSii } from './sync/check.ts';
export { estimateSyncSeconds } from './sync/estimate.ts';
export { fetchTaxpayerRecords, sinceClave } from './sync/taxpayer-records.ts';
export { reportUnread, resumeFrom, syncsToResume } from './sync/unfinished.ts';

export const sii: Feature = { routes: [sessionSyncRoutes, proposalRoutes] };
