import type { z } from 'zod';
import { accountRoutes } from './accounts.ts';
import { clientRoutes } from './clients.ts';
import { closingRoutes } from './closing.ts';
import { dashboardRoutes } from './dashboard.ts';
import { evaluationRoutes } from './evaluation.ts';
import { installationRoutes } from './installation.ts';
import { integrationRoutes } from './integrations.ts';
import { recordRoutes } from './records.ts';
import type { PATH_PARAMS } from './route.ts';
import { siiRoutes } from './sii.ts';
import { systemRoutes } from './system.ts';

/** By OpenAPI's tag. */
export const ROUTE_GROUPS = {
  accounts: accountRoutes,
  clients: clientRoutes,
  records: recordRoutes,
  sii: siiRoutes,
  evaluation: evaluationRoutes,
  closing: closingRoutes,
  dashboard: dashboardRoutes,
  installation: installationRoutes,
  integrations: integrationRoutes,
  system: systemRoutes,
};

type Joined<Union> = (Union extends unknown ? (each: Union) => void : never) extends (all: infer All) => void
  ? All
  : never;

export type Routes = Joined<(typeof ROUTE_GROUPS)[keyof typeof ROUTE_GROUPS]>;
export type RouteName = keyof Routes;

export const ROUTES: Routes = Object.assign({}, ...Object.values(ROUTE_GROUPS));

type NamesIn<Path> = Path extends `${string}:${infer Name}/${infer Rest}`
  ? Name | NamesIn<Rest>
  : Path extends `${string}:${infer Name}`
    ? Name
    : never;

type SchemaOf<Name extends RouteName, Part extends string> =
  Routes[Name] extends Record<Part, infer Schema> ? Schema : z.ZodUndefined;

/** A path with a `:name` that PATH_PARAMS lacks has no such field, so its handler does not compile. */
export type ParamsOf<Name extends RouteName> = {
  [Param in NamesIn<Routes[Name]['at']> & keyof typeof PATH_PARAMS]: z.output<(typeof PATH_PARAMS)[Param]>;
};

/** A request's part as it is sent, and as a handler receives it. */
export type Sent<Name extends RouteName, Part extends 'query' | 'body'> = z.input<SchemaOf<Name, Part>>;
export type Received<Name extends RouteName, Part extends 'query' | 'body'> = z.output<SchemaOf<Name, Part>>;

export type ReplyOf<Name extends RouteName, AsFile = never> = Routes[Name]['reply'] extends 'file'
  ? AsFile
  : z.output<Routes[Name]['reply']>;
