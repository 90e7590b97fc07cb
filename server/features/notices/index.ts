import type { Feature } from '../../infra/feature.ts';
import { routes } from './routes.ts';

export { keepSiiNotices, type SiiNoticeLists } from './from-sii.ts';
export { loadNotices } from './store.ts';

export const noticesFeature: Feature = { routes };
