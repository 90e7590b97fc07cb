import type { ReactNode } from 'react';
import { Alert } from '@/components/ui/alert';
import { Button } from '@/components/ui/button';
import { Skeleton } from '@/components/ui/skeleton';
import { useConnection } from '@/lib/client/stores/connection';
import type { Resource } from '@/lib/client/use-resource';
import { formatInstant } from '@/lib/domain/santiago-time';

interface LoadedProps<Data> {
  resource: Resource<Data>;
  /** Completes «No pudimos cargar…». */
  what: string;
  /** For a place with no padding of its own. */
  inset?: boolean;
  children(data: Data): ReactNode;
}

/** The loading and failed states of a fetch. A failure never passes for an empty result. */
export function Loaded<Data>({ resource, what, inset, children }: LoadedProps<Data>) {
  const online = useConnection((state) => state.online);
  const { data, isError, dataUpdatedAt } = resource;
  const margin = inset ? 'm-3 sm:m-4' : undefined;
  // Offline, one notice above the screen already dates the data that is left.
  const failed = isError && (online || data === undefined);
  return (
    <>
      {failed && (
        <Alert
          variant="destructive"
          className={margin}
          action={
            <Button variant="outline" size="sm" busy={resource.isFetching} onClick={() => resource.refetch()}>
              Reintentar
            </Button>
          }
        >
          No pudimos cargar {what}.
          {data !== undefined && ` Ves los datos del ${formatInstant(new Date(dataUpdatedAt))}.`}
        </Alert>
      )}
      {data === undefined ? !failed && <Skeleton className={margin} /> : children(data)}
    </>
  );
}
