import { useMutation } from '@tanstack/react-query';
import { useState } from 'react';
import { Form } from '@/components/common/form';
import { Alert } from '@/components/ui/alert';
import { Button } from '@/components/ui/button';
import { Field } from '@/components/ui/field';
import { Input } from '@/components/ui/input';
import { hostMessage } from '@/lib/client/api-error';
import { currentHost } from '@/lib/client/current-host';
import type { LoginRequest } from '@/lib/contracts/auth';
import { CODE_NEEDED } from '@/lib/domain/sign-in';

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
      <Field label="Correo electrónico">
        {(control) => <Input {...control} name="email" type="email" autoComplete="username" autoFocus />}
      </Field>
      <Field label="Contraseña">
        {(control) => <Input {...control} name="password" type="password" autoComplete="current-password" />}
      </Field>
      {asksCode && (
        <Field label="Código de verificación" hint={CODE_NEEDED}>
          {(control) => <Input {...control} name="code" autoComplete="one-time-code" spellCheck={false} autoFocus />}
        </Field>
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
