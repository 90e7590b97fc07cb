import type { Feature } from '../../infra/feature.ts';
import { routes } from './routes.ts';

export { rememberSteps } from './store.ts';

export const correctionsFeature: Feature = { routes };
