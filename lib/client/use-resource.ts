import { keepPreviousData, type UseQueryResult, useQuery } from '@tanstack/react-query';
import { useMemo } from 'react';
import { api } from './api.ts';
import { savedReply } from './saved-replies.ts';
import { useSession } from './stores/session.ts';

export type Resource<Data> = UseQueryResult<Data>;

interface ResourceOptions<Data> {
  /** Read with a POST of this body. */
  body?: object;
  /** Keeps the reply across visits, to paint at once and to show while offline. */
  saved?: boolean;
  /** Never refetched. */
  immutable?: boolean;
  /** Shows the previous path's data while this one loads, as when turning a page. */
  keepPrevious?: boolean;
  /** Backs the socket up by polling. */
  pollWhile?(data: Data): boolean;
}

const POLL_MS = 2000;

/** Reads a route of the API. A null path waits. */
export function useResource<Data>(path: string | null, options: ResourceOptions<Data> = {}): Resource<Data> {
  const { body, saved, immutable, keepPrevious, pollWhile } = options;
  const userId = useSession((state) => state.user?.id);
  const key = path && body ? `${path} ${JSON.stringify(body)}` : path;
  const savedAs = saved ? key : null;
  const earlier = useMemo(() => (savedAs ? savedReply<Data>(savedAs) : null), [savedAs]);
  return useQuery<Data>({
    queryKey: [key],
    queryFn: ({ signal }) => (body ? api.post<Data>(path ?? '', body, signal) : api.get<Data>(path ?? '', { signal })),
    enabled: path !== null && userId !== undefined,
    meta: { savedAs, userId, immutable },
    initialData: earlier?.data,
    initialDataUpdatedAt: earlier?.at,
    staleTime: immutable ? 'static' : 0,
    placeholderData: keepPrevious ? keepPreviousData : undefined,
    refetchInterval: ({ state }) => (state.data !== undefined && pollWhile?.(state.data) ? POLL_MS : false),
  });
}
