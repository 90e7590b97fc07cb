import { useState } from 'react';
import { ConfirmDialog } from '@/components/common/confirm-dialog';
import { Form } from '@/components/common/form';
import { Section } from '@/components/common/section';
import { ClaveField } from '@/components/portfolio/clave-field';
import { CREDENTIAL_LABELS, needsNewClave } from '@/components/portfolio/portfolio-labels';
import { Alert } from '@/components/ui/alert';
import { Badge } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import { serverMessage } from '@/lib/client/api-error';
import { useSend } from '@/lib/client/use-action';
import type { RiskSubject } from '@/lib/contracts/risk-subject';
import { formatInstant } from '@/lib/domain/santiago-time';

export function Credentials({ subject }: { subject: RiskSubject }) {
  const { state, updatedAt } = subject.credentials;
  const update = useSend('updateCredentials', {
    params: { id: subject.id },
    done: 'Credenciales actualizadas correctamente.',
    describeFailure: (error) => serverMessage(error, 'Ocurrió un error inesperado al actualizar las credenciales.'),
  });
  const [error, setError] = useState<string | null>(null);
  const [removing, setRemoving] = useState(false);
  const variant = needsNewClave(state) ? 'destructive' : state === 'valid' ? 'success' : 'secondary';
  return (
    <Section
      id="clave"
      title="Credenciales del SII"
      action={<Badge variant={variant}>{CREDENTIAL_LABELS[state]}</Badge>}
      description={
        state !== 'none' && updatedAt
          ? `Ingresada el ${formatInstant(updatedAt)}. Nadie puede volver a verla.`
          : 'Con su clave tributaria, cada evaluación trae sola sus registros y sus F29.'
      }
    >
      <Form
        className="gap-3"
        onSubmit={(field, form) => {
          const clave = field('siiPassword').trim();
          setError(clave ? null : 'Ingresa la clave tributaria.');
          if (clave) update.mutate({ siiPassword: clave }, { onSuccess: () => form.reset() });
        }}
      >
        <ClaveField label="Clave tributaria" error={error} />
        {update.data?.warnings?.map((warning) => (
          <Alert key={warning} variant="warning">
            {warning}
          </Alert>
        ))}
        <div className="flex flex-wrap justify-end gap-2">
          {state !== 'none' && (
            <Button variant="ghost" disabled={update.isPending} onClick={() => setRemoving(true)}>
              Quitar clave
            </Button>
          )}
          <Button type="submit" variant="outline" busy={update.isPending}>
            Actualizar credenciales
          </Button>
        </div>
      </Form>
      {removing && (
        <ConfirmDialog
          title="¿Quitar la clave tributaria?"
          description="Sus registros dejarán de llegar solos. Para volver atrás tendrás que escribirla de nuevo."
          action="Quitar"
          run={() => update.mutateAsync({ siiPassword: null })}
          describeFailure={null}
          onClose={() => setRemoving(false)}
        />
      )}
    </Section>
  );
}
