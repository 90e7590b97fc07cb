import { Badge } from '@/components/ui/badge';

export function SampleBadge({ sample }: { sample: boolean }) {
  return sample && <Badge title="Contribuyente inventado, de la cartera de ejemplo">Inventado</Badge>;
}
