import type { Feature } from '../../infra/feature.ts';
import { closingRoutes } from './routes.ts';
import { yearRoutes } from './years.ts';

export { tick } from './month-ticks.ts';

export const closing: Feature = { routes: [closingRoutes, yearRoutes] };
