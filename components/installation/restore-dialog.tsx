import { Form } from '@/components/common/form';
import { Alert } from '@/components/ui/alert';
import { Button } from '@/components/ui/button';
import { Dialog, DialogFooter } from '@/components/ui/dialog';
import { Field } from '@/components/ui/field';
import { Input } from '@/components/ui/input';
import { call } from '@/lib/client/api';
import { failureMessage } from '@/lib/client/api-error';
import { useAction } from '@/lib/client/use-action';

export function RestoreDialog({ needsSetupToken, onClose }: { needsSetupToken: boolean; onClose(): void }) {
  const restore = useAction((body: FormData) => call('restoreBackup', { body }), { describeFailure: null });
  return (
    <Dialog
      title="Restaurar un respaldo"
      description="Carga en esta instalación todos los datos de otra."
      onClose={onClose}
    >
      {restore.data ? (
        <>
          <Alert variant="success">Respaldo restaurado. Ingresa con tu correo y tu contraseña de siempre.</Alert>
          {restore.data.unreadableClaves > 0 && (
            <Alert variant="warning">
              Claves tributarias que hay que ingresar de nuevo: {restore.data.unreadableClaves}. Solo las traen las
              copias de la segunda carpeta.
            </Alert>
          )}
          <DialogFooter>
            <Button onClick={onClose}>Ingresar</Button>
          </DialogFooter>
        </>
      ) : (
        // The server reads the fields that come before the file.
        <Form onSubmit={(_, form) => restore.mutate(new FormData(form))}>
          {needsSetupToken && (
            <Field label="Código de instalación" hint="El servidor lo muestra en su terminal al arrancar.">
              {(control) => <Input {...control} name="setupToken" autoComplete="off" spellCheck={false} />}
            </Field>
          )}
          <Field label="Clave de recuperación" hint="Solo para una copia de la segunda carpeta, que termina en .age">
            {(control) => <Input {...control} name="recoveryKey" autoComplete="off" spellCheck={false} />}
          </Field>
          <Field label="Archivo del respaldo">{(control) => <Input {...control} name="file" type="file" />}</Field>
          {restore.isError && <Alert variant="destructive">{failureMessage(restore.error)}</Alert>}
          <DialogFooter>
            <Button type="submit" busy={restore.isPending}>
              Restaurar
            </Button>
          </DialogFooter>
        </Form>
      )}
    </Dialog>
  );
}
