import { ToggleGroup } from '@/components/ui/toggle-group';
import { NO_OWNER } from '@/lib/client/queries/subjects';
import { changeFilters, useOwnerFilter } from '@/lib/client/stores/portfolio-view';

export function OwnerFilter() {
  const owner = useOwnerFilter();
  return (
    <ToggleGroup
      label="Según su responsable"
      hideLabel
      options={{ me: 'Mis clientes', none: NO_OWNER }}
      pressed={owner ? [owner] : []}
      onPress={(choice) => changeFilters({ owner: choice === owner ? '' : choice })}
    />
  );
}
