import type { Feature } from '../../infra/feature.ts';
import { routes } from './routes.ts';

export { tick } from './ticks.ts';

export const closingFeature: Feature = { routes };
