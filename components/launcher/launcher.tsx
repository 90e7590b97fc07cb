import { faRightToBracket, faTableColumns } from '@fortawesome/free-solid-svg-icons';
import { EmptyState } from '@/components/common/empty-state';
import { Wordmark } from '@/components/common/wordmark';
import { Button } from '@/components/ui/button';
import { Skeleton } from '@/components/ui/skeleton';
import { useSession } from '@/lib/client/stores/session';
import { LaunchList, type LaunchProps } from './launch-list';

/** The toolbar's popup. */
export function Launcher({ extension, openPanel }: LaunchProps) {
  const { user, phase } = useSession();
  const signIn = <Button onClick={() => openPanel()}>Iniciar sesión</Button>;
  return (
    <main className="flex max-h-[500px] w-[380px] flex-col bg-card">
      <header className="flex items-center justify-between p-3">
        <h1 className="sr-only">Lanzador de Sereno</h1>
        <Wordmark />
        <Button variant="outline" size="sm" icon={faTableColumns} onClick={() => openPanel()}>
          Abrir el panel
        </Button>
      </header>
      {user && <LaunchList key={user.id} extension={extension} openPanel={openPanel} />}
      {!user && phase === 'hydrating' && <Skeleton className="m-3" />}
      {!user && phase === 'ready' && (
        <EmptyState icon={faRightToBracket} title="Aún no has ingresado" action={signIn}>
          Ingresa en el panel para buscar y evaluar a tus contribuyentes desde aquí.
        </EmptyState>
      )}
    </main>
  );
}
