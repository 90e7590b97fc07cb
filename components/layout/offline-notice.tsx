import { useSyncExternalStore } from 'react';
import { Alert } from '@/components/ui/alert';
import { Button } from '@/components/ui/button';
import { probeServer } from '@/lib/client/connect-host';
import { oldestDataOnScreen, queryClient } from '@/lib/client/query-client';
import { formatInstant } from '@/lib/domain/santiago-time';

const watchCache = (notify: () => void) => queryClient.getQueryCache().subscribe(() => queueMicrotask(notify));

export function OfflineNotice() {
  const fetchedAt = useSyncExternalStore(watchCache, () => oldestDataOnScreen()?.toISOString());
  return (
    <Alert
      variant="warning"
      action={
        <Button variant="outline" size="sm" onClick={probeServer}>
          Reintentar
        </Button>
      }
    >
      <strong className="font-semibold">Sin conexión con el servidor.</strong>
      {fetchedAt && ` Ves los datos del ${formatInstant(fetchedAt)}.`}
    </Alert>
  );
}
