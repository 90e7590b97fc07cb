export { closingFeature } from './routes.ts';
export { tick } from './ticks.ts';
