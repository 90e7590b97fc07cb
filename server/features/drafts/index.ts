import type { Feature } from '../../infra/feature.ts';
import { routes } from './routes.ts';

export { refreshDraft } from './draft-month.ts';
export { type LastDraft, lastDrafts, typedByPeriod } from './store.ts';

export const draftsFeature: Feature = { routes };
