import { ClientMessage } from '@/components/common/client-message';
import { useResource } from '@/lib/client/use-resource';

export function EstimateMessage({ id, year }: { id: string; year: number }) {
  return (
    <ClientMessage about={`${id} ${year}`} resource={useResource('getEstimateMessage', { params: { id, year } })} />
  );
}
