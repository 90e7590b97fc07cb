import { Badge, type BadgeVariant } from '@/components/ui/badge';
import { type ClosingStep, STEP_LABELS } from '@/lib/domain/closing-steps';

const VARIANTS: Record<ClosingStep, BadgeVariant> = {
  'registers-missing': 'outline',
  'draft-incomplete': 'warning',
  ready: 'default',
  reviewed: 'default',
  told: 'default',
  filed: 'success',
  paid: 'success',
};

export const StepBadge = ({ step }: { step: ClosingStep }) => (
  <Badge variant={VARIANTS[step]}>{STEP_LABELS[step]}</Badge>
);
