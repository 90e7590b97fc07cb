import type { Feature } from '../../infra/feature.ts';
import { routes } from './routes.ts';

export { requireQuery } from './history.ts';
export { type IngestOptions, ingest } from './ingest.ts';
export { type Holding, listHoldings, loadParts, loadPartsOfYear, loadQueryParts } from './load.ts';
export { acceptUploads, withUpload } from './receive.ts';
export { type Delivery, type Receipt, storeDeliveries, storeParts } from './store.ts';
export { buyersFrom, mainSuppliers } from './suppliers.ts';

export const uploads: Feature = { routes };
