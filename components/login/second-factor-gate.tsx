import { lazy, type ReactNode, Suspense, useState } from 'react';
import { Button } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import { useAccount } from '@/lib/client/queries/settings';
import { signOut } from '@/lib/client/stores/session';

const SecondFactorSetup = lazy(() => import('../settings/second-factor-setup'));

/** Stands in for the app while the workspace requires a second factor that the user lacks. */
export function SecondFactorGate({ children }: { children: ReactNode }) {
  const owes = useAccount().data?.owesSecondFactor;
  const [settingUp, setSettingUp] = useState(false);
  return (
    <>
      {owes ? (
        <main className="mx-auto max-w-sm p-4 pt-[14vh]">
          <Card className="grid gap-3 p-4">
            <h1 className="text-base font-semibold">Tu equipo exige la verificación en dos pasos</h1>
            <p>Para ver la cartera, actívala con una aplicación de autenticación en tu teléfono.</p>
            <Button onClick={() => setSettingUp(true)}>Activar la verificación</Button>
            <Button variant="outline" onClick={signOut}>
              Cerrar sesión
            </Button>
          </Card>
        </main>
      ) : (
        children
      )}
      <Suspense>{settingUp && <SecondFactorSetup onClose={() => setSettingUp(false)} />}</Suspense>
    </>
  );
}
