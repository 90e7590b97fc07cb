import { faCommentDots, faCopy, faEnvelope } from '@fortawesome/free-solid-svg-icons';
import { Alert } from '@/components/ui/alert';
import { Button, buttonVariants } from '@/components/ui/button';
import { TextareaField } from '@/components/ui/field';
import { Icon } from '@/components/ui/icon';
import { copyText } from '@/lib/client/copy-text';
import { useNoteDrafts } from '@/lib/client/stores/note-drafts';
import type { Resource } from '@/lib/client/use-resource';
import type { ClientMessage as Message } from '@/lib/contracts/closing';
import { formatPhone, mailLink, whatsAppLink } from '@/lib/domain/contact';
import { Loaded } from './loaded';

const LINK = buttonVariants({ variant: 'outline', size: 'sm' });

const figuresIn = (text: string) => text.match(/\d[\d.]*\d/g)?.join() ?? '';

function Editor({ about, message: { subject, email, phone, text: worded } }: { about: string; message: Message }) {
  const [textKey, baseKey] = [`message ${about}`, `message base ${about}`];
  const text = useNoteDrafts((drafts) => drafts[textKey]) ?? worded;
  const base = useNoteDrafts((drafts) => drafts[baseKey]) ?? worded;
  const edit = (edited?: string) =>
    useNoteDrafts.setState({ [textKey]: edited, [baseKey]: edited === undefined ? undefined : base });
  const recipients = [email, phone && formatPhone(phone)].filter(Boolean).join(' · ');
  return (
    <div className="grid grid-cols-1 gap-2">
      {base !== worded && (
        <Alert
          variant={figuresIn(base) === figuresIn(worded) ? 'default' : 'destructive'}
          button={{ label: 'Usar el nuevo', onClick: () => edit() }}
        >
          {figuresIn(base) === figuresIn(worded)
            ? 'Conservamos tu texto, aunque Sereno ahora lo redactaría distinto.'
            : 'Las cifras cambiaron después de que editaste este mensaje. No lo envíes sin corregirlas.'}
        </Alert>
      )}
      <TextareaField
        label="Mensaje para el cliente"
        hint={`${recipients ? `Para ${recipients}` : 'Este cliente no tiene correo ni teléfono'}. Lo envías tú: Sereno no envía nada.`}
        rows={13}
        value={text}
        onChange={({ target }) => edit(target.value)}
      />
      <div className="flex flex-wrap gap-1.5">
        <Button variant="outline" size="sm" icon={faCopy} onClick={() => copyText(text, 'Mensaje copiado.')}>
          Copiar
        </Button>
        <a className={LINK} href={mailLink(email, subject, text)} target="_blank" rel="noreferrer">
          <Icon icon={faEnvelope} /> Correo
        </a>
        <a className={LINK} href={whatsAppLink(phone, text)} target="_blank" rel="noreferrer">
          <Icon icon={faCommentDots} /> WhatsApp
        </a>
      </div>
    </div>
  );
}

/** What was edited by hand is kept, under `about`, until the analyst gives it up. */
export function ClientMessage({ about, resource }: { about: string; resource: Resource<Message> }) {
  return (
    <Loaded resource={resource} what="el mensaje">
      {(message) => <Editor about={about} message={message} />}
    </Loaded>
  );
}
