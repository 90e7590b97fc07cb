import { Badge, type BadgeVariant } from '@/components/ui/badge';
import { LEVEL_LABELS, type RiskLevel } from '@/lib/domain/risk-level';

const VARIANTS: Record<RiskLevel, BadgeVariant> = {
  low: 'success',
  medium: 'warning',
  high: 'severe',
  critical: 'destructive',
  unknown: 'outline',
};

/** No level at all means that the taxpayer was never assessed. */
export function LevelBadge({ level, className }: { level: RiskLevel | null | undefined; className?: string }) {
  return (
    <Badge variant={VARIANTS[level ?? 'unknown']} className={className}>
      {level ? LEVEL_LABELS[level] : 'Sin evaluación'}
    </Badge>
  );
}
