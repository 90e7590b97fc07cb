import { Badge } from '@/components/ui/badge';
import { today } from '@/lib/client/server-clock';
import type { FollowUp } from '@/lib/contracts/follow-up';
import { formatDate } from '@/lib/domain/calendar-date';
import { FOLLOW_UP_LABELS } from '@/lib/domain/finding-labels';

export function FollowUpBadge({ followUp: { state, dueOn, closedAt } }: { followUp: Omit<FollowUp, 'entries'> }) {
  if (closedAt) return <Badge variant="success">Cerrado</Badge>;
  const overdue = dueOn !== null && dueOn < today();
  return (
    <Badge variant={overdue ? 'severe' : 'default'}>
      {FOLLOW_UP_LABELS[state]}
      {dueOn && ` · ${overdue ? 'venció el' : 'al'} ${formatDate(dueOn)}`}
    </Badge>
  );
}
