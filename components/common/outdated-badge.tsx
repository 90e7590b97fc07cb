import { Badge } from '@/components/ui/badge';
import { describeOutdated, type OutdatedReason } from '@/lib/domain/outdated';

export function OutdatedBadge({ reasons = [] }: { reasons: OutdatedReason[] | undefined }) {
  if (reasons.length === 0) return null;
  return (
    <Badge variant="warning" title={`Motivo: ${describeOutdated(reasons)}`}>
      Desactualizada
    </Badge>
  );
}
