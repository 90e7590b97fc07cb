import { Alert } from '@/components/ui/alert';
import { Button } from '@/components/ui/button';
import { describeOutdated, keepsCutOff, type OutdatedReason } from '@/lib/domain/outdated';

interface OutdatedAlertProps {
  reasons: OutdatedReason[];
  /** A what-if is worked out again at its own date. */
  whatIf: boolean;
  busy: boolean;
  onRefresh(): void;
}

/** It follows the reader down the page, since every tab shows the same outdated figures. */
export function OutdatedAlert({ reasons, whatIf, busy, onRefresh }: OutdatedAlertProps) {
  if (reasons.length === 0) return null;
  return (
    <Alert
      variant="warning"
      className="sticky top-14 z-20 border border-warning/40 lg:top-3"
      action={
        <Button size="sm" busy={busy} onClick={onRefresh}>
          {whatIf || keepsCutOff(reasons) ? 'Recalcular' : 'Actualizar'}
        </Button>
      }
    >
      Estas cifras están desactualizadas: {describeOutdated(reasons)}.
    </Alert>
  );
}
