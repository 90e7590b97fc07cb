import { Link } from 'react-router';
import { Alert } from '@/components/ui/alert';
import { PATHS } from '@/lib/client/paths';
import { useIsAdmin } from '@/lib/client/stores/session';
import { useResource } from '@/lib/client/use-resource';

export function OverdueBackup() {
  const { first, second } = useResource('getBackups', useIsAdmin() ? {} : null).data ?? {};
  if (!first?.overdue && !second?.overdue) return null;
  return (
    <Alert
      variant="warning"
      action={
        <Link className="link" to={`${PATHS.settings}?tab=respaldos`}>
          Ver los respaldos
        </Link>
      }
    >
      {first?.overdue ? 'No hay un respaldo' : 'La segunda carpeta no recibe un respaldo'} desde hace más de tres días.
    </Alert>
  );
}
