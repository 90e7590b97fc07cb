export { willFetch } from './access/context.ts';
export { holdNotice } from './access/hold.ts';
export { loadProposal } from './proposals/store.ts';
export { fetchPublicSources } from './public/look-ups.ts';
export { publicSupplierFacts } from './public/situations.ts';
export { type CheckedStep, checkSii } from './sync/check.ts';
export { estimateSyncSeconds } from './sync/estimate.ts';
export { siiSync } from './sync/routes.ts';
export { fetchTaxpayerRecords } from './sync/taxpayer-records.ts';
