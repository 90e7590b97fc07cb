import { Badge } from '@/components/ui/badge';
import { Spinner } from '@/components/ui/spinner';
import { isRunning, PipelineStatus, STATUS_LABELS } from '@/lib/domain/pipeline-status';

export function StatusBadge({ status }: { status: PipelineStatus }) {
  const variant = isRunning(status) ? 'default' : status === PipelineStatus.Error ? 'destructive' : 'secondary';
  return (
    <Badge variant={variant}>
      {isRunning(status) && <Spinner />}
      {STATUS_LABELS[status]}
    </Badge>
  );
}
