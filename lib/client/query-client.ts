import { experimental_createQueryPersister } from '@tanstack/query-persist-client-core';
import { type Query, QueryCache, QueryClient, type QueryPersister } from '@tanstack/react-query';
import type { Change, Topic } from '../contracts/topics.ts';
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

/** After a deletion. All of them go, since a total counts what it does not name. */
export function forgetCachedReplies(): void {
  queryClient.removeQueries({ type: 'inactive' });
  forgetReplies();
}

/** Null is everything. */
const changes: (Change | null)[] = [];
let refetching: Promise<unknown> = Promise.resolve();

function concerns({ meta }: Query, change: Change | null): boolean {
  if (!change) return true;
  const { reads = [], subjectIds } = (meta ?? {}) as { reads?: Topic[]; subjectIds?: string[] };
  const sameClient = !subjectIds || !change.subjectIds || subjectIds.some((id) => change.subjectIds?.includes(id));
  return sameClient && reads.some((topic) => change.topics.includes(topic));
}

async function refetch(changed: (Change | null)[]): Promise<void> {
  const predicate = (query: Query) => changed.some((change) => concerns(query, change));
  // A first fetch is joined rather than restarted, and may have read the server before the change.
  const loading = queryClient
    .getQueryCache()
    .findAll({ fetchStatus: 'fetching', predicate: (query) => predicate(query) && query.state.data === undefined });
  await queryClient.invalidateQueries({ predicate });
  await queryClient.invalidateQueries({ predicate: (query) => loading.includes(query) });
}

/** Resolves once the screen shows every change known so far. */
export function refreshed(): Promise<unknown> {
  if (changes.length > 0) refetching = refetch(changes.splice(0));
  return refetching;
}

const REFRESH_GAP_MS = 500;
const REFRESH_PATIENCE_MS = 10_000;
const pause = (ms: number) => new Promise((resolve) => setTimeout(resolve, ms));
let refreshing = false;

async function refreshWhileChanging(): Promise<void> {
  refreshing = true;
  // A hung request must not hold the next refresh back for good.
  while (changes.length > 0)
    await Promise.all([pause(REFRESH_GAP_MS), Promise.race([refreshed(), pause(REFRESH_PATIENCE_MS)])]);
  refreshing = false;
}

/** Refetches what a change concerns, or with none everything: at once, then no faster than the server answers. */
export function refreshDataSoon(change: Change | null = null): void {
  changes.push(change);
  if (!refreshing) void refreshWhileChanging();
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
