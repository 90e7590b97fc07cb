export { requireQuery } from './history.ts';
export { type Holding, listHoldings, loadParts, loadQueryParts } from './load.ts';
export { type Delivery, type Receipt, storeDeliveries, storeParts } from './store.ts';
export { buyersFrom, mainSuppliers } from './suppliers.ts';
