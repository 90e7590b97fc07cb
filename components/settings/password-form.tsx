import { Form, Submit } from '@/components/common/form';
import { Section } from '@/components/common/section';
import { InputField } from '@/components/ui/field';
import { useSend } from '@/lib/client/use-action';
import { PASSWORD_MIN_LENGTH } from '@/lib/domain/sign-in';

export function PasswordForm() {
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
