import { keepPreviousData, type QueryPersister, type UseQueryResult, useQuery } from '@tanstack/react-query';
import type { ReplyOf, RouteName } from '../contracts/routes/index.ts';
import { subjectIdsIn } from '../domain/route-path.ts';
import { call } from './api.ts';
import { savedFirst } from './query-client.ts';
import { type AnyInput, type InputOf, pathOf } from './request.ts';
import { ROUTE_TABLE } from './route-table.ts';
import { useSession } from './stores/session.ts';

export type Resource<Data> = UseQueryResult<Data>;

interface ResourceOptions {
  /** Keeps the reply across visits, to paint at once and to show while offline. */
  saved?: boolean;
  /** Never refetched. */
  immutable?: boolean;
  /** Shows the previous input's data while this one loads, as when turning a page. */
  keepPrevious?: boolean;
}

/** Reads a route of the table. A null input waits. */
export function useResource<Name extends RouteName>(
  name: Name,
  input: InputOf<Name> | null,
  options: ResourceOptions = {},
): Resource<ReplyOf<Name>> {
  type Data = ReplyOf<Name>;
  const { saved, immutable, keepPrevious } = options;
  const { at, reads } = ROUTE_TABLE[name];
  const { params, query, body } = (input ?? {}) as AnyInput;
  const path = input && pathOf(name, { params, query });
  const userId = useSession((state) => state.user?.id);
  const key = path && body ? `${path} ${JSON.stringify(body)}` : path;
  return useQuery<Data>({
    queryKey: [key],
    queryFn: ({ signal }) => call(name, input as InputOf<Name>, signal) as Promise<Data>,
    enabled: path !== null && userId !== undefined,
    meta: { immutable, reads, subjectIds: subjectIdsIn(at, params) },
    ...(saved && { persister: savedFirst as QueryPersister<Data> }),
    staleTime: immutable ? 'static' : 0,
    placeholderData: keepPrevious ? keepPreviousData : undefined,
  });
}
