import { useMutation } from '@tanstack/react-query';
import { Form } from '@/components/common/form';
import { Alert } from '@/components/ui/alert';
import { Button } from '@/components/ui/button';
import { Field } from '@/components/ui/field';
import { Input } from '@/components/ui/input';
import { hostMessage } from '@/lib/client/api-error';
import { currentHost } from '@/lib/client/current-host';
import type { LoginRequest } from '@/lib/contracts/auth';

/** `quiet` leaves the emphasis to the offer of a first account. */
export function LoginForm({ quiet }: { quiet: boolean }) {
  const login = useMutation({ mutationFn: (request: LoginRequest) => currentHost().session.login(request), gcTime: 0 });
  return (
    <Form onSubmit={(field) => login.mutate({ username: field('email').trim(), password: field('password') })}>
      <Field label="Correo electrónico">
        {(control) => <Input {...control} name="email" type="email" autoComplete="username" autoFocus />}
      </Field>
      <Field label="Contraseña">
        {(control) => <Input {...control} name="password" type="password" autoComplete="current-password" />}
      </Field>
      {login.isError && <Alert variant="destructive">{hostMessage(login.error)}</Alert>}
      <Button type="submit" variant={quiet ? 'outline' : 'default'} busy={login.isPending}>
        Iniciar sesión
      </Button>
      <p className="caption">
        ¿Olvidaste tu contraseña? Quien opera el servidor puede darte una nueva con{' '}
        <code className="whitespace-nowrap text-foreground">sereno reset-password</code> y tu correo.
      </p>
    </Form>
  );
}
