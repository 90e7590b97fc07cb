import { useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import { Navigate, useLocation, useSearchParams } from 'react-router';
import { Wordmark } from '@/components/common/wordmark';
import { RestoreDialog } from '@/components/installation/restore-dialog';
import { Splash } from '@/components/layout/splash';
import { Alert } from '@/components/ui/alert';
import { Button } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import { call } from '@/lib/client/api';
import { UNREACHABLE } from '@/lib/client/api-error';
import { currentHost } from '@/lib/client/current-host';
import { internalPath, PATHS } from '@/lib/client/paths';
import { useSession } from '@/lib/client/stores/session';
import { DEAD_INVITATION, DEAD_RESET, ROLE_LABELS } from '@/lib/domain/sign-in';
import { LoginForm, SignupForm } from './login-form';
import { ResetForm, SignedInAlready } from './opened-links';
import { ServerAddress } from './server-address';

export default function LoginScreen() {
  const { user, phase } = useSession();
  const [params] = useSearchParams();
  const linked = params.get('invitation');
  const resetToken = params.get('reset');
  const passwordChanged = useLocation().state?.passwordChanged;
  const [wasSignedOut, setWasSignedOut] = useState(false);
  const [chosen, setSigningUp] = useState<boolean>();
  const [restoring, setRestoring] = useState(false);
  const setup = useQuery({
    queryKey: ['setup', linked, resetToken],
    queryFn: () => call('getSetup', { query: { invitation: linked, reset: resetToken } }),
  });
  const { extension } = currentHost();

  if (phase === 'hydrating') return <Splash />;
  const hasLink = linked || resetToken;
  if (!user && !wasSignedOut) setWasSignedOut(true);
  if (user && (wasSignedOut || !hasLink))
    return <Navigate to={internalPath(params.get('redirect')) ?? PATHS.dashboard} replace />;
  if (hasLink && !setup.isFetched) return <Splash />;

  const isDead = setup.data?.invitation === null;
  const invitation = (!isDead && linked) || undefined;
  const signingUp = chosen ?? Boolean(invitation);
  const isFirst = setup.data?.signup === 'first';
  const reset = resetToken && setup.data?.reset && { token: resetToken, ...setup.data.reset };
  const signUpHeading = invitation ? 'Únete a tu equipo' : 'Crea tu cuenta';
  const heading = reset ? 'Elige una contraseña nueva' : signingUp ? signUpHeading : 'Ingresa a tu cuenta';
  return (
    <main className="mx-auto grid min-h-dvh w-full max-w-sm grid-cols-1 content-start gap-4 p-4 pt-[8vh] sm:pt-[14vh]">
      <title>Ingreso · Sereno</title>
      <div className="mb-2 grid justify-items-center gap-2 text-center">
        <Wordmark className="text-2xl" />
        <p className="text-muted-foreground">Qué podría cobrar el SII a cada cliente, por qué y qué hacer.</p>
      </div>
      {setup.isError && (
        <Alert variant="warning" button={{ label: 'Reintentar', onClick: () => setup.refetch() }}>
          {UNREACHABLE} Revisa que esté en marcha.
        </Alert>
      )}
      {isDead && <Alert variant="warning">{DEAD_INVITATION}</Alert>}
      {setup.data?.reset === null && <Alert variant="warning">{DEAD_RESET}</Alert>}
      {passwordChanged && <Alert>Tu contraseña cambió. Ingresa con la nueva.</Alert>}
      {isFirst && !signingUp && (
        <Card className="grid gap-3 border-primary/40 bg-accent p-4">
          <p>
            <strong className="font-semibold">Este servidor aún no tiene cuentas.</strong> La primera será la que lo
            administre.
          </p>
          <Button onClick={() => setSigningUp(true)}>Crear la primera cuenta</Button>
          <Button variant="outline" onClick={() => setRestoring(true)}>
            Restaurar un respaldo
          </Button>
        </Card>
      )}
      {restoring && (
        <RestoreDialog
          needsSetupToken={Boolean(setup.data?.needsSetupToken)}
          onClose={() => {
            setRestoring(false);
            void setup.refetch();
          }}
        />
      )}
      <Card className="grid grid-cols-1 gap-4 p-4 sm:p-5">
        <h1 className="text-base font-semibold">{heading}</h1>
        {signingUp && setup.data?.invitation && (
          <p className="caption -mt-3">Te invitaron como {ROLE_LABELS[setup.data.invitation.role].toLowerCase()}.</p>
        )}
        {user ? (
          <SignedInAlready email={user.email} />
        ) : reset ? (
          <ResetForm {...reset} />
        ) : signingUp ? (
          <SignupForm invitation={invitation} needsSetupToken={!invitation && Boolean(setup.data?.needsSetupToken)} />
        ) : (
          <LoginForm quiet={isFirst} />
        )}
      </Card>
      {!user && !reset && (signingUp || invitation || setup.data?.signup === 'open') && (
        <button type="button" className="link justify-self-center" onClick={() => setSigningUp(!signingUp)}>
          {signingUp ? 'Ya tengo una cuenta' : 'Crear una cuenta'}
        </button>
      )}
      {extension && (
        <>
          <p className="caption">
            Al ingresar aceptas que la extensión envíe a este servidor, y a nadie más: tu correo y contraseña; los RUT
            de la página de sii.cl que tengas junto al panel; y, cuando lo pidas, las claves, archivos y datos
            tributarios de tus clientes. Se usan solo para evaluarlos.
          </p>
          <ServerAddress extension={extension} />
        </>
      )}
    </main>
  );
}
