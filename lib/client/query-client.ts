import { experimental_createQueryPersister } from '@tanstack/query-persist-client-core';
import { QueryCache, QueryClient, type QueryPersister } from '@tanstack/react-query';
import { isNotFound } from './api-error.ts';
import { forgetReplies, STORAGE_KEYS, storage } from './storage.ts';
import { useSession } from './stores/session.ts';

export const queryClient = new QueryClient({
  queryCache: new QueryCache({
    onError(error, query) {
      if (!isNotFound(error)) return;
      query.setState({ data: undefined });
      storage.removeItem(`${STORAGE_KEYS.replies}-${query.queryHash}`);
    },
  }),
  defaultOptions: {
    // The server is often on this very machine, so the browser's idea of being offline says nothing.
    queries: { networkMode: 'always', retry: false },
    mutations: { networkMode: 'always' },
  },
});

const { persisterFn } = experimental_createQueryPersister({
  // A reply that lands after logout must not be kept.
  storage: { ...storage, setItem: (key, value) => useSession.getState().user && storage.setItem(key, value) },
  prefix: STORAGE_KEYS.replies,
  // Raise it when screens need fields that earlier replies lack.
  buster: '3',
  maxAge: Number.POSITIVE_INFINITY,
  // Its own refetch leaves a failure unhandled.
  refetchOnRestore: false,
});

/** Gives the reply saved on an earlier visit at once, and then asks the server. */
export const savedFirst: QueryPersister = async (fetch, context, query) => {
  let asked = false;
  const ask = () => {
    asked = true;
    return fetch(context);
  };
  const data = await persisterFn(ask, context, query);
  if (!asked) setTimeout(() => queryClient.refetchQueries({ queryKey: query.queryKey, exact: true }));
  return data;
};

/** Refetches what is on screen, and leaves the rest stale. */
export async function refreshData(): Promise<void> {
  // A first fetch is joined rather than restarted, and may have read the server before the change.
  const loading = queryClient
    .getQueryCache()
    .findAll({ fetchStatus: 'fetching', predicate: ({ state }) => state.data === undefined });
  await queryClient.invalidateQueries();
  await queryClient.invalidateQueries({ predicate: (query) => loading.includes(query) });
}

/** After a deletion. All of them go, since a total counts what it does not name. */
export function forgetCachedReplies(): void {
  queryClient.removeQueries({ type: 'inactive' });
  forgetReplies();
}

const REFRESH_GAP_MS = 500;
const REFRESH_PATIENCE_MS = 10_000;
const pause = (ms: number) => new Promise((resolve) => setTimeout(resolve, ms));
let refreshing = false;
let wanted = false;

async function refreshWhileWanted(): Promise<void> {
  refreshing = true;
  while (wanted) {
    wanted = false;
    // A hung request must not hold the next refresh back for good.
    await Promise.all([pause(REFRESH_GAP_MS), Promise.race([refreshData(), pause(REFRESH_PATIENCE_MS)])]);
  }
  refreshing = false;
}

/** For bursts, such as a batch finishing run after run: at once, then no faster than the server answers. */
export function refreshDataSoon(): void {
  wanted = true;
  if (!refreshing) void refreshWhileWanted();
}

/** When the oldest data on screen was fetched. */
export function oldestDataOnScreen(): Date | null {
  const times = queryClient
    .getQueryCache()
    .findAll({ type: 'active' })
    .filter((query) => !query.meta?.immutable)
    .map((query) => query.state.dataUpdatedAt)
    .filter(Boolean);
  return times.length > 0 ? new Date(Math.min(...times)) : null;
}
