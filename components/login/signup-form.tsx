import { useMutation } from '@tanstack/react-query';
import { Form } from '@/components/common/form';
import { Alert } from '@/components/ui/alert';
import { Button } from '@/components/ui/button';
import { Field } from '@/components/ui/field';
import { Input } from '@/components/ui/input';
import { hostMessage } from '@/lib/client/api-error';
import { currentHost } from '@/lib/client/current-host';
import type { SignupRequest } from '@/lib/contracts/auth';
import { PASSWORD_MIN_LENGTH } from '@/lib/domain/sign-in';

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
      <Field label="Nombre">{(control) => <Input {...control} name="name" autoComplete="name" autoFocus />}</Field>
      <Field label="Correo electrónico">
        {(control) => <Input {...control} name="email" type="email" autoComplete="username" />}
      </Field>
      <Field label="Contraseña" hint={`Al menos ${PASSWORD_MIN_LENGTH} caracteres.`}>
        {(control) => <Input {...control} name="password" type="password" autoComplete="new-password" />}
      </Field>
      {needsSetupToken && (
        <Field label="Código de instalación" hint="El servidor lo muestra en su terminal al arrancar.">
          {(control) => <Input {...control} name="setupToken" autoComplete="off" spellCheck={false} />}
        </Field>
      )}
      {signup.isError && <Alert variant="destructive">{hostMessage(signup.error)}</Alert>}
      <Button type="submit" busy={signup.isPending}>
        Crear cuenta
      </Button>
    </Form>
  );
}
