import { useState } from 'react';
import { useNavigate } from 'react-router';
import { Form } from '@/components/common/form';
import { Alert } from '@/components/ui/alert';
import { Button } from '@/components/ui/button';
import { Dialog, DialogFooter } from '@/components/ui/dialog';
import { InputField } from '@/components/ui/field';
import { Checkbox } from '@/components/ui/input';
import { ApiError } from '@/lib/client/api-error';
import type { SeenRut } from '@/lib/client/host';
import { PATHS } from '@/lib/client/paths';
import { addSubject, describeAddFailure } from '@/lib/client/queries/subjects';
import { closeDialog } from '@/lib/client/stores/dialogs';
import { showOnly } from '@/lib/client/stores/portfolio-view';
import { toast } from '@/lib/client/stores/toasts';
import { useAction } from '@/lib/client/use-action';
import { formatRut, readRut } from '@/lib/domain/rut';
import { ClaveField } from './clave-field';

export default function AddSubjectDialog({ seen }: { seen?: SeenRut }) {
  const navigate = useNavigate();
  const [text, setText] = useState(seen ? formatRut(seen.rut) : '');
  const [submitted, setSubmitted] = useState(false);
  const [claveUnica, setClaveUnica] = useState(false);
  const reading = readRut(text);

  const open = (id: string, search = '') => {
    closeDialog();
    void navigate(PATHS.quickView(id) + search);
  };
  const adding = useAction(addSubject, {
    describeFailure: null,
    onSuccess({ id, warnings }) {
      toast.success('Contribuyente agregado.', claveUnica ? undefined : { label: 'Abrir', onClick: () => open(id) });
      for (const warning of warnings) toast.warning(warning);
      if (claveUnica) return open(id, '?sincronizar');
      closeDialog();
      showOnly();
      void navigate(PATHS.portfolio);
    },
  });
  const existingId = adding.error instanceof ApiError && adding.error.status === 409 && adding.error.body.id;

  return (
    <Dialog title="Agregar contribuyente" onClose={closeDialog}>
      <Form
        onSubmit={(field) => {
          setSubmitted(true);
          if (!reading.ok) return;
          adding.mutate({
            riskRut: reading.rut,
            name: field('name').trim() || undefined,
            siiPassword: field('siiPassword') || undefined,
          });
        }}
      >
        <InputField
          label="RUT"
          error={submitted && !reading.ok ? reading.message : null}
          hint={
            reading.ok ? (
              <>
                Quedará como <strong className="figure font-semibold text-foreground">{formatRut(reading.rut)}</strong>
              </>
            ) : (
              'Con su dígito verificador. Los puntos son opcionales.'
            )
          }
          autoComplete="off"
          spellCheck={false}
          value={text}
          onChange={(event) => {
            setText(event.target.value);
            setSubmitted(false);
            adding.reset();
          }}
        />
        <InputField
          label="Nombre o razón social (opcional)"
          name="name"
          autoComplete="off"
          maxLength={200}
          defaultValue={seen?.name ?? ''}
        />
        {claveUnica ? (
          <Alert>
            Sereno nunca pide la ClaveÚnica. Entra con ella en sii.cl y usa «Sincronizar desde esta sesión», que verás a
            continuación.
          </Alert>
        ) : (
          <ClaveField label="Clave tributaria (opcional)" />
        )}
        <label htmlFor="clave-unica" className="flex items-center gap-2 text-[13px]">
          <Checkbox id="clave-unica" checked={claveUnica} onChange={(event) => setClaveUnica(event.target.checked)} />
          Ingresa con ClaveÚnica
        </label>
        {adding.isError && (
          <Alert
            variant="destructive"
            button={typeof existingId === 'string' && { label: 'Abrir', onClick: () => open(existingId) }}
          >
            {describeAddFailure(adding.error)}
          </Alert>
        )}
        <DialogFooter>
          <Button variant="outline" onClick={closeDialog}>
            Cancelar
          </Button>
          <Button type="submit" busy={adding.isPending}>
            Guardar
          </Button>
        </DialogFooter>
      </Form>
    </Dialog>
  );
}
