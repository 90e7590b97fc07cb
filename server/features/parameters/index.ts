import type { Feature } from '../../infra/feature.ts';
import { parameterRoutes } from './routes.ts';

export { refreshIndicators } from './indicators.ts';
export { loadParameters, loadParameterValues } from './store.ts';

export const parametersFeature: Feature = { routes: parameterRoutes };
