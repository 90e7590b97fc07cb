import { ROUTES, type RouteName } from '../contracts/routes/index.ts';
import type { Route } from '../contracts/routes/route.ts';

type Outline = Pick<Route, 'at' | 'access' | 'reads' | 'changes'> & { isFile: boolean };

/** The table without its schemas. A build puts this value in the file's place, so that no page loads zod for it. */
export const ROUTE_TABLE = Object.fromEntries(
  Object.entries<Route>(ROUTES).map(([name, { at, access, reads, changes, reply }]): [string, Outline] => [
    name,
    { at, access, reads, changes, isFile: reply === 'file' },
  ]),
) as Record<RouteName, Outline>;
