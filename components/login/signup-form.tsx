import { useMutation } from '@tanstack/react-query';
import { Form } from '@/components/common/form';
import { Alert } from '@/components/ui/alert';
import { Button } from '@/components/ui/button';
import { InputField } from '@/components/ui/field';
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
      <InputField label="Nombre" name="name" autoComplete="name" autoFocus />
      <InputField label="Correo electrónico" name="email" type="email" autoComplete="username" />
      <InputField
        label="Contraseña"
        hint={`Al menos ${PASSWORD_MIN_LENGTH} caracteres.`}
        name="password"
        type="password"
        autoComplete="new-password"
      />
      {needsSetupToken && (
        <InputField
          label="Código de instalación"
          hint="El servidor lo muestra en su terminal al arrancar."
          name="setupToken"
          autoComplete="off"
          spellCheck={false}
        />
      )}
      {signup.isError && <Alert variant="destructive">{hostMessage(signup.error)}</Alert>}
      <Button type="submit" busy={signup.isPending}>
        Crear cuenta
      </Button>
    </Form>
  );
}
