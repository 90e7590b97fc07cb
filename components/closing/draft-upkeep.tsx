import { useEffect } from 'react';
import { Alert } from '@/components/ui/alert';
import { Button } from '@/components/ui/button';
import { failureMessage } from '@/lib/client/api-error';
import { useDraftMany } from '@/lib/client/queries/closing';
import type { ClosingBoard } from '@/lib/contracts/closing';

/** Few enough for the board to fill in as they are computed. */
const DRAFTS_AT_ONCE = 10;

/** Drafts, unasked, the clients whose records are newer than their draft. */
export function DraftUpkeep({ board: { period, clients } }: { board: ClosingBoard }) {
  const { mutate, reset, isPending, error } = useDraftMany({ describeFailure: null });
  useEffect(() => {
    const waiting = clients.filter(({ needsDraft }) => needsDraft).slice(0, DRAFTS_AT_ONCE);
    if (waiting.length > 0 && !isPending && !error)
      mutate({ period, riskSubjectIds: waiting.map(({ riskSubjectId }) => riskSubjectId) });
  }, [clients, period, isPending, error, mutate]);
  return (
    error &&
    clients.some(({ needsDraft }) => needsDraft) && (
      <Alert
        variant="destructive"
        action={
          <Button variant="outline" size="sm" onClick={reset}>
            Reintentar
          </Button>
        }
      >
        No pudimos poner al día los borradores. {failureMessage(error)}
      </Alert>
    )
  );
}
