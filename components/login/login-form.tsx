import { useMutation } from '@tanstack/react-query';
import { useState } from 'react';
import { Form } from '@/components/common/form';
import { Alert } from '@/components/ui/alert';
import { Button } from '@/components/ui/button';
import { InputField } from '@/components/ui/field';
import { hostMessage } from '@/lib/client/api-error';
import { currentHost } from '@/lib/client/current-host';
import type { LoginRequest, SignupRequest } from '@/lib/contracts/auth';
import { CODE_NEEDED, PASSWORD_MIN_LENGTH } from '@/lib/domain/sign-in';
import { SetupTokenField } from './setup-token-field';

export function SignupForm({ invitation, needsSetupToken }: { invitation?: string; needsSetupToken: boolean }) {
  const signup = useMutation({
    mutationFn: (request: SignupRequest) => currentHost().session.signup(request),
    gcTime: 0,
  });
  return (
    <Form
      onSubmit={(field) =>
        signup.mutate({
          name: field('name'),
          email: field('email'),
          password: field('password'),
          setupToken: field('setupToken').trim() || undefined,
          invitation,
        })
      }
    >
      <InputField label="Nombre" name="name" autoComplete="name" autoFocus />
      <InputField label="Correo electrónico" name="email" type="email" autoComplete="username" />
      <InputField
        label="Contraseña"
        hint={`Al menos ${PASSWORD_MIN_LENGTH} caracteres.`}
        name="password"
        type="password"
        autoComplete="new-password"
      />
      {needsSetupToken && <SetupTokenField />}
      {signup.isError && <Alert variant="destructive">{hostMessage(signup.error)}</Alert>}
      <Button type="submit" busy={signup.isPending}>
        Crear cuenta
      </Button>
    </Form>
  );
}

/** `quiet` leaves the emphasis to the offer of a first account. */
export function LoginForm({ quiet }: { quiet: boolean }) {
  const [asksCode, setAsksCode] = useState(false);
  const login = useMutation({
    mutationFn: (request: LoginRequest) => currentHost().session.login(request),
    onError: ({ message }) => message === CODE_NEEDED && setAsksCode(true),
    gcTime: 0,
  });
  return (
    <Form
      onSubmit={(field) =>
        login.mutate({ username: field('email').trim(), password: field('password'), code: field('code') || undefined })
      }
    >
      <InputField label="Correo electrónico" name="email" type="email" autoComplete="username" autoFocus />
      <InputField label="Contraseña" name="password" type="password" autoComplete="current-password" />
      {asksCode && (
        <InputField
          label="Código de verificación"
          hint={CODE_NEEDED}
          name="code"
          autoComplete="one-time-code"
          spellCheck={false}
          autoFocus
        />
      )}
      {login.isError && login.error.message !== CODE_NEEDED && (
        <Alert variant="destructive">{hostMessage(login.error)}</Alert>
      )}
      <Button type="submit" variant={quiet ? 'outline' : 'default'} busy={login.isPending}>
        Iniciar sesión
      </Button>
      <p className="caption">
        ¿Olvidaste tu contraseña, o perdiste el teléfono? Pide ayuda a quien administra Sereno. Si eres tú, en el
        servidor usa <code className="whitespace-nowrap text-foreground">sereno reset-password</code>.
      </p>
    </Form>
  );
}
