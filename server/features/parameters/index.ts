export { addPublishedValues, loadParameters, loadParameterValues } from './store.ts';
