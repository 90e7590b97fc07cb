import { Form, Submit } from '@/components/common/form';
import { SetupTokenField } from '@/components/login/setup-token-field';
import { Alert } from '@/components/ui/alert';
import { Button } from '@/components/ui/button';
import { Dialog, DialogFooter } from '@/components/ui/dialog';
import { InputField } from '@/components/ui/field';
import { call } from '@/lib/client/api';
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
          {needsSetupToken && <SetupTokenField />}
          <InputField
            label="Clave de recuperación"
            hint="Solo para una copia de la segunda carpeta, que termina en .age"
            name="recoveryKey"
            autoComplete="off"
            spellCheck={false}
          />
          <InputField label="Archivo del respaldo" name="file" type="file" />
          <Submit of={restore}>Restaurar</Submit>
        </Form>
      )}
    </Dialog>
  );
}
