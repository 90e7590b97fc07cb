import { toBase64 } from '@exodus/bytes/base64.js';
import { faImage } from '@fortawesome/free-solid-svg-icons';
import { useState } from 'react';
import { Form } from '@/components/common/form';
import { Loaded } from '@/components/common/loaded';
import { Section } from '@/components/common/section';
import { Alert } from '@/components/ui/alert';
import { Button } from '@/components/ui/button';
import { InputField } from '@/components/ui/field';
import { FileButton } from '@/components/ui/file-button';
import { ApiError, failureMessage } from '@/lib/client/api-error';
import { useIsAdmin } from '@/lib/client/stores/session';
import { useSend } from '@/lib/client/use-action';
import { useResource } from '@/lib/client/use-resource';
import { LOGO_TOO_HEAVY, MOST_LOGO_BYTES } from '@/lib/domain/upload-limits';

export function Firm() {
  const isAdmin = useIsAdmin();
  const update = useSend('updateFirm', { done: 'Cambio guardado.', describeFailure: null });
  const [tooHeavy, setTooHeavy] = useState(false);
  const firm = useResource('getFirm', {});
  // What is being typed stays, with the name that it set out to replace, whatever a colleague saves meanwhile.
  const [edit, setEdit] = useState<{ name: string; seen?: { name: string | null } }>();
  const seenLogo = { logo: firm.data?.logo };
  const problem = tooHeavy ? LOGO_TOO_HEAVY : update.error && failureMessage(update.error);

  async function sendLogo(file: File) {
    setTooHeavy(file.size > MOST_LOGO_BYTES);
    if (file.size > MOST_LOGO_BYTES) return;
    update.mutate({ logo: toBase64(new Uint8Array(await file.arrayBuffer())), seen: seenLogo });
  }

  return (
    <Section
      title="Tu estudio"
      description={`Su nombre firma los mensajes, y encabeza con el logo el PDF para el cliente.${isAdmin ? '' : ' Los cambia un administrador.'}`}
    >
      <Loaded resource={firm} what="los datos del estudio">
        {({ name, logo }) => (
          <>
            <Form
              className="grid-cols-[1fr_auto] items-end gap-2"
              onSubmit={() =>
                edit &&
                update.mutate(edit, {
                  onSuccess: () => setEdit(undefined),
                  // The refusal names the colleague's, so saving again is a choice.
                  onError: (error) => error instanceof ApiError && error.status === 409 && setEdit({ name: edit.name }),
                })
              }
            >
              <InputField
                label="Nombre del estudio"
                maxLength={120}
                value={edit?.name ?? name ?? ''}
                onChange={({ target }) => setEdit({ seen: { name }, ...edit, name: target.value })}
                disabled={!isAdmin}
              />
              {isAdmin && <Button type="submit">Guardar</Button>}
            </Form>
            {logo && (
              <img src={logo} alt="Logo del estudio" className="max-h-20 max-w-full rounded-md border bg-white p-2" />
            )}
            {isAdmin && (
              <div className="flex flex-wrap items-center gap-2">
                <FileButton
                  size="sm"
                  icon={faImage}
                  busy={update.isPending}
                  input={{ accept: 'image/png,image/jpeg', 'aria-label': 'Archivo del logo' }}
                  onPick={([file]) => file && sendLogo(file)}
                >
                  Elegir logo
                </FileButton>
                {logo && (
                  <Button variant="ghost" size="sm" onClick={() => update.mutate({ logo: null, seen: seenLogo })}>
                    Quitar logo
                  </Button>
                )}
                <p className="caption">PNG o JPEG, hasta 300 KB.</p>
              </div>
            )}
            {problem && <Alert variant="destructive">{problem}</Alert>}
          </>
        )}
      </Loaded>
    </Section>
  );
}
