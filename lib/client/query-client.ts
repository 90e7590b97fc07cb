import { QueryCache, QueryClient } from '@tanstack/react-query';
import { isNotFound } from './api-error.ts';
import { forgetReplies, forgetReply, saveReply } from './saved-replies.ts';
import { useSession } from './stores/session.ts';

export const queryClient = new QueryClient({
  queryCache: new QueryCache({
    onSuccess(data, { meta }) {
      const { savedAs, userId } = meta ?? {};
      // A reply that lands after logout must not be kept.
      if (typeof savedAs === 'string' && userId && userId === useSession.getState().user?.id)
        saveReply(savedAs, { data, at: Date.now() });
    },
    onError(error, query) {
      if (!isNotFound(error)) return;
      query.setState({ data: undefined });
      if (typeof query.meta?.savedAs === 'string') forgetReply(query.meta.savedAs);
    },
  }),
  defaultOptions: {
    // The server is often on this very machine, so the browser's idea of being offline says nothing.
    queries: { networkMode: 'always', retry: false },
    mutations: { networkMode: 'always' },
  },
});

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
