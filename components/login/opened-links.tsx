import { Link, useNavigate } from 'react-router';
import { Form, Submit } from '@/components/common/form';
import { Button } from '@/components/ui/button';
import { InputField } from '@/components/ui/field';
import { call } from '@/lib/client/api';
import { PATHS } from '@/lib/client/paths';
import { signOut } from '@/lib/client/stores/session';
import { useAction } from '@/lib/client/use-action';
import { PASSWORD_MIN_LENGTH } from '@/lib/domain/sign-in';

/** A link is for someone who is not signed in, and the admin who made it often tries it first. */
export function SignedInAlready({ email }: { email: string }) {
  return (
    <>
      <p>
        Ya iniciaste sesión como <strong className="font-semibold wrap-anywhere">{email}</strong>. Si el enlace es para
        otra persona, envíaselo: abrirlo no lo gasta.
      </p>
      <Button onClick={signOut}>Cerrar sesión y usar el enlace</Button>
      <Link to={PATHS.dashboard} replace className="link justify-self-center">
        Seguir en mi cuenta
      </Link>
    </>
  );
}

export function ResetForm({ token, email }: { token: string; email: string }) {
  const navigate = useNavigate();
  const reset = useAction((password: string) => call('redeemResetLink', { body: { token, password } }), {
    onSuccess: () => navigate(PATHS.login, { replace: true, state: { passwordChanged: true } }),
    describeFailure: null,
  });
  return (
    <Form onSubmit={(field) => reset.mutate(field('password'))}>
      <InputField label="Correo electrónico" readOnly value={email} autoComplete="username" />
      <InputField
        label="Contraseña nueva"
        hint={`Al menos ${PASSWORD_MIN_LENGTH} caracteres.`}
        name="password"
        type="password"
        autoComplete="new-password"
        autoFocus
      />
      <Submit of={reset} className="w-full">
        Cambiar contraseña
      </Submit>
    </Form>
  );
}
