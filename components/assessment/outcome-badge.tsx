import { Badge, type BadgeVariant } from '@/components/ui/badge';
import { OUTCOME_LABELS, type Outcome } from '@/lib/domain/finding-labels';

const VARIANTS: Record<Outcome, BadgeVariant> = {
  clear: 'success',
  flagged: 'severe',
  'not-applicable': 'secondary',
  'missing-data': 'outline',
};

export function OutcomeBadge({ outcome }: { outcome: Outcome }) {
  return <Badge variant={VARIANTS[outcome]}>{OUTCOME_LABELS[outcome]}</Badge>;
}
