import type { Feature } from '../../infra/feature.ts';
import { parameterRoutes } from './routes.ts';

export { addPublishedValues, loadParameters, loadParameterValues } from './store.ts';

export const parametersFeature: Feature = { routes: parameterRoutes };
