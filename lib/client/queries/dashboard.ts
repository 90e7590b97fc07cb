import type { RouteName, Routes } from '../../contracts/routes/index.ts';
import type { AnyInput, InputOf, QueryOf } from '../request.ts';
import { useOwnerFilter } from '../stores/portfolio-view.ts';
import { useResource } from '../use-resource.ts';

type DashboardRoute = {
  [Name in RouteName]: Routes[Name]['at'] extends `GET ${string}/dashboard/${string}` ? Name : never;
}[RouteName];

export const useDashboard = <Name extends DashboardRoute>(name: Name, query?: QueryOf<Name>) =>
  useResource(name, { query: { ...query, owner: useOwnerFilter() } } as AnyInput as InputOf<Name>, {
    saved: true,
    keepPrevious: true,
  });
