import { Badge, type BadgeVariant } from '@/components/ui/badge';
import { Spinner } from '@/components/ui/icon';
import { OUTCOME_LABELS, type Outcome } from '@/lib/domain/finding-labels';
import { describeOutdated, type OutdatedReason } from '@/lib/domain/outdated';
import { isRunning, PipelineStatus, STATUS_LABELS } from '@/lib/domain/pipeline-status';
import { LEVEL_LABELS, type RiskLevel } from '@/lib/domain/risk-level';
import { type Compared, describeCoverage } from '@/lib/views/figures';

const LEVEL_VARIANTS: Record<RiskLevel, BadgeVariant> = {
  low: 'success',
  medium: 'warning',
  high: 'severe',
  critical: 'destructive',
  unknown: 'outline',
};

/** No level at all means that the taxpayer was never assessed. */
export function LevelBadge({ level, className }: { level: RiskLevel | null | undefined; className?: string }) {
  return (
    <Badge variant={LEVEL_VARIANTS[level ?? 'unknown']} className={className}>
      {level ? LEVEL_LABELS[level] : 'Sin evaluación'}
    </Badge>
  );
}

export function OutdatedBadge({ reasons = [] }: { reasons: OutdatedReason[] | undefined }) {
  if (reasons.length === 0) return null;
  return (
    <Badge variant="warning" title={`Motivo: ${describeOutdated(reasons)}`}>
      Desactualizada
    </Badge>
  );
}

export function SampleBadge({ sample }: { sample: boolean }) {
  return sample && <Badge title="Contribuyente inventado, de la cartera de ejemplo">Inventado</Badge>;
}

export function StatusBadge({ status }: { status: PipelineStatus }) {
  const variant = isRunning(status) ? 'default' : status === PipelineStatus.Error ? 'destructive' : 'secondary';
  return (
    <Badge variant={variant}>
      {isRunning(status) && <Spinner />}
      {STATUS_LABELS[status]}
    </Badge>
  );
}

const OUTCOME_VARIANTS: Record<Outcome, BadgeVariant> = {
  clear: 'success',
  flagged: 'severe',
  'not-applicable': 'secondary',
  'missing-data': 'outline',
};

export function OutcomeBadge({ outcome }: { outcome: Outcome }) {
  return <Badge variant={OUTCOME_VARIANTS[outcome]}>{OUTCOME_LABELS[outcome]}</Badge>;
}

/** Stands beside every level. */
export function Coverage({ of }: { of: Compared }) {
  return (
    <span title={describeCoverage(of)} className="caption figure">
      {of.periodsReconciled}/{of.periodsInRange} meses
    </span>
  );
}
