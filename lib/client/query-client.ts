import { QueryCache, QueryClient } from '@tanstack/react-query';
import { saveReply } from './saved-replies.ts';
import { useSession } from './stores/session.ts';

export const queryClient = new QueryClient({
  queryCache: new QueryCache({
    onSuccess(data, { meta }) {
      const { savedAs, userId } = meta ?? {};
      // A reply that lands after logout must not be kept.
      if (typeof savedAs === 'string' && userId && userId === useSession.getState().user?.id)
        saveReply(savedAs, { data, at: Date.now() });
    },
  }),
  defaultOptions: {
    // The server is often on this very machine, so the browser's idea of being offline says nothing.
    queries: { networkMode: 'always', retry: false },
    mutations: { networkMode: 'always' },
  },
});

/** Refetches what is on screen, and leaves the rest stale. */
export const refreshData = (): Promise<void> => queryClient.invalidateQueries();

const REFRESH_GAP_MS = 1000;
let lastRefresh = 0;
let nextRefresh: ReturnType<typeof setTimeout> | undefined;

/** For bursts, such as a batch finishing run after run: at once, then at most once a second. */
export function refreshDataSoon(): void {
  nextRefresh ??= setTimeout(
    () => {
      void refreshData().finally(() => {
        lastRefresh = Date.now();
      });
      lastRefresh = Date.now();
      nextRefresh = undefined;
    },
    Math.max(0, lastRefresh + REFRESH_GAP_MS - Date.now()),
  );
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
