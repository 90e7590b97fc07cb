import { lazy, Suspense, useState } from 'react';
import { Form, Submit } from '@/components/common/form';
import { Loaded } from '@/components/common/loaded';
import { Section } from '@/components/common/section';
import { Badge } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import { Dialog } from '@/components/ui/dialog';
import { InputField } from '@/components/ui/field';
import { call, ignoreIfGone } from '@/lib/client/api';
import { useAccount } from '@/lib/client/queries/settings';
import { useAction, useSend } from '@/lib/client/use-action';
import { useResource } from '@/lib/client/use-resource';
import { formatCount } from '@/lib/domain/pesos';
import { formatInstant } from '@/lib/domain/santiago-time';
import { PASSWORD_MIN_LENGTH } from '@/lib/domain/sign-in';

function PasswordForm() {
  const change = useSend('changePassword', {
    done: 'Contraseña cambiada. Tus otras sesiones se cerraron.',
    describeFailure: null,
  });
  return (
    <Section title="Tu contraseña">
      <Form
        className="gap-3"
        onSubmit={(field, form) =>
          change.mutate(
            { currentPassword: field('current'), newPassword: field('new') },
            { onSuccess: () => form.reset() },
          )
        }
      >
        <InputField label="Contraseña actual" name="current" type="password" autoComplete="current-password" />
        <InputField
          label="Contraseña nueva"
          hint={`Al menos ${PASSWORD_MIN_LENGTH} caracteres. Se cerrarán tus otras sesiones.`}
          name="new"
          type="password"
          autoComplete="new-password"
        />
        <Submit of={change} variant="outline">
          Cambiar contraseña
        </Submit>
      </Form>
    </Section>
  );
}

const SecondFactorSetup = lazy(() => import('./second-factor-setup'));

function TurnOff({ onClose }: { onClose(): void }) {
  const removal = useSend('removeSecondFactor', { onSuccess: onClose, describeFailure: null });
  return (
    <Dialog
      title="¿Desactivar la verificación?"
      description="Tu aplicación y tus códigos de recuperación dejarán de servir. Si tu equipo la exige, tendrás que activarla de nuevo enseguida."
      onClose={onClose}
    >
      <Form onSubmit={(field) => removal.mutate({ password: field('password'), code: field('code') })}>
        <InputField label="Contraseña" name="password" type="password" autoComplete="current-password" />
        <InputField
          label="Código de verificación"
          hint="De tu aplicación, o uno de recuperación."
          name="code"
          autoComplete="one-time-code"
        />
        <Submit of={removal} variant="destructive">
          Desactivar
        </Submit>
      </Form>
    </Dialog>
  );
}

function SecondFactor() {
  const [dialog, setDialog] = useState<'on' | 'off'>();
  const close = () => setDialog(undefined);
  return (
    <Section
      title="Verificación en dos pasos"
      description="Al ingresar, además de tu contraseña se pide un código de tu teléfono."
    >
      <Loaded resource={useAccount()} what="tu cuenta">
        {({ secondFactor }) => (
          <>
            {secondFactor && (
              <p className="text-[13px]">
                <Badge variant="success">Activa</Badge> desde el {formatInstant(secondFactor.since)}. Tienes{' '}
                {formatCount(secondFactor.recoveryCodesLeft, 'código', 'códigos')} de recuperación sin usar.
                <span className="caption block">
                  Para cambiar de teléfono o tener códigos nuevos, desactívala y actívala de nuevo.
                </span>
              </p>
            )}
            <Button
              variant={secondFactor ? 'outline' : 'default'}
              className="justify-self-start"
              onClick={() => setDialog(secondFactor ? 'off' : 'on')}
            >
              {secondFactor ? 'Desactivar la verificación' : 'Activar la verificación'}
            </Button>
          </>
        )}
      </Loaded>
      <Suspense>{dialog === 'on' && <SecondFactorSetup onClose={close} />}</Suspense>
      {dialog === 'off' && <TurnOff onClose={close} />}
    </Section>
  );
}

function Sessions() {
  const list = useResource('listSessions', {});
  const end = useAction((id: string) => call('endSession', { params: { id } }).catch(ignoreIfGone));
  const endOthers = useAction(() => call('endOtherSessions', {}));
  return (
    <Section
      title="Tus sesiones"
      description="La extensión y la página de un mismo navegador comparten una."
      className="col-span-full"
      action={
        (list.data?.sessions.length ?? 0) > 2 && (
          <Button variant="outline" size="sm" busy={endOthers.isPending} onClick={() => endOthers.mutate()}>
            Cerrar las demás
          </Button>
        )
      }
      flush
    >
      <Loaded resource={list} what="tus sesiones" inset>
        {({ sessions }) => (
          <ul>
            {sessions.map(({ id, current, device, address, usedAt }) => (
              <li key={id} className="flex items-center gap-2 border-t px-3 py-2 sm:px-4">
                <p className="min-w-0 flex-1 font-medium wrap-anywhere">
                  {device ?? 'Equipo desconocido'}
                  <span className="caption block font-normal">
                    {address && `Se abrió desde ${address}. `}Activa el {formatInstant(usedAt)}.
                  </span>
                </p>
                {current ? (
                  <Badge>Esta sesión</Badge>
                ) : (
                  <Button
                    variant="outline"
                    size="sm"
                    busy={end.isPending && end.variables === id}
                    onClick={() => end.mutate(id)}
                  >
                    Cerrar
                  </Button>
                )}
              </li>
            ))}
          </ul>
        )}
      </Loaded>
    </Section>
  );
}

export function Security() {
  return (
    <>
      <SecondFactor />
      <PasswordForm />
      <Sessions />
    </>
  );
}
