import type { Feature } from '../../infra/feature.ts';
import { bookRoutes } from './books/routes.ts';
import { tellStoredBooks } from './books/upgrade.ts';
import { fileRoutes } from './files/routes.ts';
import { layoutRoutes } from './layouts/routes.ts';
import { screeningRoutes } from './screening/routes.ts';

export { requireQuery } from './files/history.ts';
export { ingest } from './files/ingest.ts';
export { type Holding, listHoldings, loadParts, loadQueryParts } from './files/load.ts';
export { withUpload } from './files/receive.ts';
export { type Delivery, storeDeliveries, storeParts } from './files/store.ts';
export { mainSuppliers } from './files/suppliers.ts';

export const records: Feature = {
  routes: [fileRoutes, bookRoutes, layoutRoutes, screeningRoutes],
  upgrade: tellStoredBooks,
};
