import type { Plugin } from 'vite';
import { ROUTE_TABLE } from '../lib/client/route-table.ts';

export const inlineRouteTable: Plugin = {
  name: 'sereno-route-table',
  enforce: 'pre',
  load: (id) =>
    id.endsWith('lib/client/route-table.ts') ? `export const ROUTE_TABLE = ${JSON.stringify(ROUTE_TABLE)}` : null,
};
