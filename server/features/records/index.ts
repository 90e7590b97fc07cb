export { requireQuery } from './files/history.ts';
export { ingest } from './files/ingest.ts';
export { type Holding, listHoldings, loadParts, loadQueryParts } from './files/load.ts';
export { withUpload } from './files/receive.ts';
export { uploads } from './files/routes.ts';
export { type Delivery, storeDeliveries, storeParts } from './files/store.ts';
export { mainSuppliers } from './files/suppliers.ts';
export { screening } from './screening/routes.ts';
