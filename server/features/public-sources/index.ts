export { fetchPublicSources, lookUpNewSuppliers, MAIN_SUPPLIERS } from './look-ups.ts';
export { publicSupplierFacts } from './situations.ts';
