export { dashboardFeature } from './routes.ts';
export { samples } from './samples/routes.ts';
export { trendsFeature } from './trends/routes.ts';
