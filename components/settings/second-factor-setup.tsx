import { faCopy, faDownload } from '@fortawesome/free-solid-svg-icons';
import { renderSVG } from 'uqr';
import { Form, Submit } from '@/components/common/form';
import { Button } from '@/components/ui/button';
import { Dialog, DialogFooter } from '@/components/ui/dialog';
import { InputField } from '@/components/ui/field';
import { call } from '@/lib/client/api';
import { copyText } from '@/lib/client/copy-text';
import { saveFile } from '@/lib/client/queries/exports';
import { useAction } from '@/lib/client/use-action';

const TITLE = 'Verificación en dos pasos';

function RecoveryCodes({ codes, onClose }: { codes: string[]; onClose(): void }) {
  const text = `${codes.join('\n')}\n`;
  return (
    <Dialog
      title="Guarda tus códigos de recuperación"
      description="La verificación ya está activa. Si pierdes el teléfono, cada uno de estos códigos sirve una vez en su lugar. No se vuelven a mostrar."
      onClose={onClose}
    >
      <ul
        aria-label="Códigos de recuperación"
        className="grid justify-items-center gap-1 rounded-md bg-muted p-3 font-mono text-[13px] sm:grid-cols-2"
      >
        {codes.map((code) => (
          <li key={code}>{code}</li>
        ))}
      </ul>
      <DialogFooter>
        <Button variant="outline" icon={faCopy} onClick={() => copyText(text, 'Códigos copiados.')}>
          Copiar
        </Button>
        <Button
          variant="outline"
          icon={faDownload}
          onClick={() => saveFile(new File([text], 'sereno-recuperacion.txt'))}
        >
          Descargar
        </Button>
        <Button onClick={onClose}>Ya los guardé</Button>
      </DialogFooter>
    </Dialog>
  );
}

/** The password, then the QR and a first code, then the recovery codes. */
export default function SecondFactorSetup({ onClose }: { onClose(): void }) {
  const inForm = { describeFailure: null };
  const start = useAction((password: string) => call('startSecondFactor', { body: { password } }), inForm);
  const confirm = useAction((code: string) => call('confirmSecondFactor', { body: { code } }), inForm);
  if (confirm.data) return <RecoveryCodes codes={confirm.data.recoveryCodes} onClose={onClose} />;
  const uri = start.data?.uri;
  const step = uri ? confirm : start;
  return (
    <Dialog
      title={TITLE}
      description={
        uri
          ? 'Escanea el código con una aplicación de autenticación, como la de Google o la de Microsoft.'
          : 'Ten a mano tu teléfono, y confirma que eres tú.'
      }
      onClose={onClose}
    >
      <Form key={uri} onSubmit={(field) => step.mutate(field('answer'))}>
        {uri ? (
          <>
            <img
              src={`data:image/svg+xml,${encodeURIComponent(renderSVG(uri, { border: 4 }))}`}
              alt="Código QR"
              className="size-52 justify-self-center rounded-md"
            />
            <p className="caption text-center">
              ¿No puedes escanearlo? Escribe esta clave en la aplicación:{' '}
              <code className="block text-foreground select-all">
                {new URL(uri).searchParams.get('secret')?.replace(/.{4}\B/g, '$& ')}
              </code>
            </p>
            <InputField
              label="Código de verificación"
              hint="Los seis dígitos que muestra la aplicación."
              name="answer"
              inputMode="numeric"
              autoComplete="one-time-code"
              autoFocus
            />
          </>
        ) : (
          <InputField label="Contraseña" name="answer" type="password" autoComplete="current-password" autoFocus />
        )}
        <Submit of={step}>{uri ? 'Activar' : 'Continuar'}</Submit>
      </Form>
    </Dialog>
  );
}
