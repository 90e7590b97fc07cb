import { Form } from '@/components/common/form';
import { Section } from '@/components/common/section';
import { Alert } from '@/components/ui/alert';
import { Button } from '@/components/ui/button';
import { Field } from '@/components/ui/field';
import { Input } from '@/components/ui/input';
import { failureMessage } from '@/lib/client/api-error';
import { useChangePassword } from '@/lib/client/queries/settings';
import { PASSWORD_MIN_LENGTH } from '@/lib/domain/sign-in';

export function PasswordForm() {
  const change = useChangePassword();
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
        <Field label="Contraseña actual">
          {(control) => <Input {...control} name="current" type="password" autoComplete="current-password" />}
        </Field>
        <Field
          label="Contraseña nueva"
          hint={`Al menos ${PASSWORD_MIN_LENGTH} caracteres. Se cerrarán tus otras sesiones.`}
        >
          {(control) => <Input {...control} name="new" type="password" autoComplete="new-password" />}
        </Field>
        {change.isError && <Alert variant="destructive">{failureMessage(change.error)}</Alert>}
        <Button type="submit" variant="outline" className="justify-self-end" busy={change.isPending}>
          Cambiar contraseña
        </Button>
      </Form>
    </Section>
  );
}
