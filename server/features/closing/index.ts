export { tick } from './month-ticks.ts';
export { closingFeature } from './routes.ts';
