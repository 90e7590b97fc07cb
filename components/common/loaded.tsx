import { type ReactNode, useSyncExternalStore } from 'react';
import { Alert } from '@/components/ui/alert';
import { Skeleton } from '@/components/ui/skeleton';
import { probeServer } from '@/lib/client/connect-host';
import { oldestDataOnScreen, queryClient } from '@/lib/client/query-client';
import { useConnection } from '@/lib/client/stores/connection';
import type { Resource } from '@/lib/client/use-resource';
import { formatInstant } from '@/lib/domain/santiago-time';

interface LoadedProps<Data> {
  resource: Resource<Data>;
  /** Completes «No pudimos cargar…». */
  what: string;
  /** For a place with no padding of its own. */
  inset?: boolean;
  children?(data: Data): ReactNode;
}

/** The loading and failed states of a fetch. A failure never passes for an empty result. */
export function Loaded<Data>({ resource, what, inset, children }: LoadedProps<Data>) {
  const online = useConnection((state) => state.online);
  const { data, isError, dataUpdatedAt } = resource;
  const margin = inset ? 'm-3 sm:m-4' : undefined;
  // Offline, one alert above the screen already dates the data that is left.
  const failed = isError && (online || data === undefined);
  return (
    <>
      {failed && (
        <Alert
          variant="destructive"
          className={margin}
          button={{ label: 'Reintentar', busy: resource.isFetching, onClick: () => resource.refetch() }}
        >
          No pudimos cargar {what}.
          {data !== undefined && ` Ves los datos del ${formatInstant(new Date(dataUpdatedAt))}.`}
        </Alert>
      )}
      {data === undefined ? !failed && <Skeleton className={margin} /> : children?.(data)}
    </>
  );
}

const watchCache = (notify: () => void) => queryClient.getQueryCache().subscribe(() => queueMicrotask(notify));

export function OfflineAlert() {
  const fetchedAt = useSyncExternalStore(watchCache, () => oldestDataOnScreen()?.toISOString());
  return (
    <Alert variant="warning" button={{ label: 'Reintentar', onClick: probeServer }}>
      <strong className="font-semibold">Sin conexión con el servidor.</strong>
      {fetchedAt && ` Ves los datos del ${formatInstant(fetchedAt)}.`}
    </Alert>
  );
}
